import { SimpleGrid, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { z } from 'zod';
import { CONDITION_LIMITS, type Condition, conditionRoutes, type FAULTS } from '../../../contract/conditions.ts';
import { formatCount } from '../../../domain/format-count.ts';
import { SECOND } from '../../../domain/time.ts';
import { api } from '../../api/client.ts';
import { useApi } from '../../api/queries.ts';
import { RadioField } from '../../ui/form/choice-fields.tsx';
import { Form } from '../../ui/form/Form.tsx';
import { CountField, TextField } from '../../ui/form/text-fields.tsx';
import { useApiForm } from '../../ui/form/use-api-form.ts';
import { CONDITION_NAMES, describeConditions } from './describe-conditions.ts';

const EFFECTS: Record<(typeof FAULTS)[number], string> = {
  THROTTLED: 'Calls are refused with NMVS_TE_TX_03, and nothing changes. Your software should wait, then try again.',
  OUTAGE:
    'Calls are refused with NMVS_TE_REQ_01, and nothing changes. Your software should queue them, and send them later with G195.',
  DELAY:
    'Calls are processed immediately, but their answers are delayed. Your software should stay usable while it waits.',
  LOST_REPLY:
    'Calls are processed, but the connection closes without an answer. Your software should verify the pack before it repeats the call.',
};
const FAULT_OPTIONS = (Object.keys(EFFECTS) as (keyof typeof EFFECTS)[]).map((value) => ({
  value,
  label: CONDITION_NAMES[value],
}));

/** A form's success notice. It goes when the condition ends, whether by a button, a reset or another tab. */
function useStartedNotice(condition: Condition): string | undefined {
  const { data } = useApi(conditionRoutes.active, {});
  const isOn = data && describeConditions(data).some((active) => active.condition === condition);
  return isOn ? 'The condition is on. You can end it at the top of the page.' : undefined;
}

const seconds = (longestMs: number): z.ZodInt =>
  z
    .int()
    .min(1)
    .max(longestMs / SECOND);
const upTo = (limit: number): string => `1 to ${formatCount(limit)}`;

const faultSchema = z.object({
  fault: conditionRoutes.setFault.body.shape.fault,
  calls: z.int().min(1).max(CONDITION_LIMITS.calls),
  seconds: seconds(CONDITION_LIMITS.delayMs),
});

export function FaultForm(): ReactNode {
  const form = useApiForm({
    schema: faultSchema,
    defaults: { fault: 'THROTTLED', calls: 3, seconds: 5 } as z.input<typeof faultSchema>,
    submit: ({ seconds, ...fault }) => api(conditionRoutes.setFault, { body: { ...fault, delayMs: seconds * SECOND } }),
  });
  const fault = form.fields.watch('fault');
  return (
    <Form form={form} submitLabel="Start the fault" noPrompt>
      <RadioField name="fault" label="Fault" options={FAULT_OPTIONS} />
      <Text size="sm">{EFFECTS[fault]}</Text>
      <SimpleGrid cols={{ base: 1, md: 3 }} spacing="xl">
        <CountField name="calls" label="Number of calls" description={upTo(CONDITION_LIMITS.calls)} />
        {(fault === 'DELAY' || form.fields.formState.errors.seconds) && (
          <CountField name="seconds" label="Delay in seconds" description={upTo(CONDITION_LIMITS.delayMs / SECOND)} />
        )}
      </SimpleGrid>
    </Form>
  );
}

export function SlowBulksForm(): ReactNode {
  const form = useApiForm({
    schema: z.object({ seconds: seconds(CONDITION_LIMITS.bulkDelayMs) }),
    defaults: { seconds: 60 },
    submit: ({ seconds }) => api(conditionRoutes.slowBulks, { body: { delayMs: seconds * SECOND } }),
  });
  return (
    <Form form={form} submitLabel="Slow bulks down" success={useStartedNotice('SLOW_BULK')} noPrompt>
      <CountField
        name="seconds"
        label="Seconds until a result"
        description={upTo(CONDITION_LIMITS.bulkDelayMs / SECOND)}
      />
    </Form>
  );
}

export function UndoLimitForm(): ReactNode {
  const form = useApiForm({
    schema: conditionRoutes.agePack.body,
    defaults: { serialNumber: '' },
    submit: (body) => api(conditionRoutes.agePack, { body }),
  });
  return (
    <Form form={form} submitLabel="Move past the undo limit" success={useStartedNotice('AGED_PACK')} noPrompt>
      <TextField name="serialNumber" label="Serial number" description="Use a dispensed pack from a standard set" />
    </Form>
  );
}

export function RecallForm(): ReactNode {
  const form = useApiForm({
    schema: conditionRoutes.recallBatch.body,
    defaults: { batchId: '' },
    submit: (body) => api(conditionRoutes.recallBatch, { body }),
  });
  return (
    <Form form={form} submitLabel="Recall the batch" success={useStartedNotice('RECALL')} noPrompt>
      <TextField name="batchId" label="Batch" description="Use a batch from a standard set" />
    </Form>
  );
}
