import { SimpleGrid, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { z } from 'zod';
import { CONDITION_LIMITS, conditionRoutes, type FAULTS } from '../../../contract/conditions.ts';
import { tidyLine } from '../../../contract/fields.ts';
import { formatCount } from '../../../domain/format-count.ts';
import { SECOND } from '../../../domain/time.ts';
import { api } from '../../api/client.ts';
import { RadioField } from '../../ui/form/choice-fields.tsx';
import { Form } from '../../ui/form/Form.tsx';
import { CountField, TextField } from '../../ui/form/text-fields.tsx';
import { useApiForm } from '../../ui/form/use-api-form.ts';
import { CONDITION_NAMES } from './describe-conditions.ts';
import { useStartedNotice } from './use-started-notice.ts';

const EFFECTS: Record<(typeof FAULTS)[number], string> = {
  THROTTLED: 'Calls are refused with NMVS_TE_TX_03, and nothing changes. Your software should wait, then try again.',
  OUTAGE:
    'Calls are refused with NMVS_TE_REQ_01, and nothing changes. Your software should queue them, and send them later with G195.',
  ANSWER: 'Calls get the return code that you choose, and nothing changes.',
  DELAY:
    'Calls are processed immediately, but their answers are delayed. Your software should stay usable while it waits.',
  LOST_REPLY:
    'Calls are processed, but the connection closes without an answer. Your software should verify the pack before it repeats the call.',
};
const FAULT_OPTIONS = (Object.keys(EFFECTS) as (keyof typeof EFFECTS)[]).map((value) => ({
  value,
  label: CONDITION_NAMES[value],
}));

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
  const success = useStartedNotice(form, (active) => active.fault?.fault === fault);
  return (
    <Form form={form} submitLabel="Start the fault" success={success} noPrompt>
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
  const success = useStartedNotice(form, ({ bulkDelayMs }) => Boolean(bulkDelayMs));
  return (
    <Form form={form} submitLabel="Slow bulks down" success={success} noPrompt>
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
  const serialNumber = tidyLine(form.fields.watch('serialNumber'));
  const success = useStartedNotice(form, ({ agedPacks }) => agedPacks.includes(serialNumber));
  return (
    <Form form={form} submitLabel="Move past the undo limit" success={success} noPrompt>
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
  const batchId = tidyLine(form.fields.watch('batchId'));
  const success = useStartedNotice(form, ({ recalledBatches }) => recalledBatches.includes(batchId));
  return (
    <Form form={form} submitLabel="Recall the batch" success={success} noPrompt>
      <TextField name="batchId" label="Batch" description="Use a batch from a standard set" />
    </Form>
  );
}
