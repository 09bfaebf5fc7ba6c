import { Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { z } from 'zod';
import { CONDITION_LIMITS, conditionRoutes, type HubFailure } from '../../../contract/conditions.ts';
import { tidyLine } from '../../../contract/fields.ts';
import { HUB_FAILURES } from '../../../domain/return-codes.ts';
import { SECOND } from '../../../domain/time.ts';
import { api } from '../../api/client.ts';
import { RadioField } from '../../ui/form/choice-fields.tsx';
import { Form } from '../../ui/form/Form.tsx';
import { CountField, TextField } from '../../ui/form/text-fields.tsx';
import { useApiForm } from '../../ui/form/use-api-form.ts';
import { type Scope, seconds, upTo } from './form-parts.ts';
import { useStartedNotice } from './use-started-notice.ts';

const HUB_LABELS: Record<HubFailure, string> = {
  NMVS_TE_REQ_03: 'The hub cannot be reached',
  NMVS_TE_REQ_04: 'The hub does not answer in time',
  NMVS_TE_REQ_05: 'The other market’s system is down',
};

export function HubForm({ userId }: Scope): ReactNode {
  const form = useApiForm({
    schema: z.object({ returnCode: z.enum(HUB_FAILURES) }),
    defaults: { returnCode: HUB_FAILURES[0] },
    submit: (body) => api(conditionRoutes.failHub, { body: { ...body, userId } }),
  });
  const returnCode = form.fields.watch('returnCode');
  const success = useStartedNotice(form, userId, ({ hubFailure }) => hubFailure === returnCode);
  return (
    <Form form={form} submitLabel="Make the hub fail" success={success} noPrompt>
      <RadioField name="returnCode" label="Failure" options={HUB_LABELS} />
      <Text size="sm">These packs get {returnCode}, and nothing changes.</Text>
    </Form>
  );
}

export function SlowBulksForm({ userId }: Scope): ReactNode {
  const form = useApiForm({
    schema: z.object({ seconds: seconds(CONDITION_LIMITS.bulkDelayMs) }),
    defaults: { seconds: 60 },
    submit: ({ seconds }) => api(conditionRoutes.slowBulks, { body: { userId, delayMs: seconds * SECOND } }),
  });
  const success = useStartedNotice(form, userId, ({ bulkDelayMs }) => Boolean(bulkDelayMs));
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

export function UndoLimitForm({ userId }: Scope): ReactNode {
  const form = useApiForm({
    schema: conditionRoutes.agePack.body,
    defaults: { serialNumber: '' },
    submit: (body) => api(conditionRoutes.agePack, { body: { ...body, userId } }),
  });
  const serialNumber = tidyLine(form.fields.watch('serialNumber'));
  const success = useStartedNotice(form, userId, ({ agedPacks }) => agedPacks.includes(serialNumber));
  return (
    <Form form={form} submitLabel="Move past the undo limit" success={success} noPrompt>
      <TextField name="serialNumber" label="Serial number" description="Use a dispensed pack from a standard set" />
    </Form>
  );
}

export function RecallForm({ userId }: Scope): ReactNode {
  const form = useApiForm({
    schema: conditionRoutes.recallBatch.body,
    defaults: { batchId: '' },
    submit: (body) => api(conditionRoutes.recallBatch, { body: { ...body, userId } }),
  });
  const batchId = tidyLine(form.fields.watch('batchId'));
  const success = useStartedNotice(form, userId, ({ recalledBatches }) => recalledBatches.includes(batchId));
  return (
    <Form form={form} submitLabel="Recall the batch" success={success} noPrompt>
      <TextField name="batchId" label="Batch" description="Use a batch from a standard set" />
    </Form>
  );
}
