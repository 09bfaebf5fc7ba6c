import { SimpleGrid, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { z } from 'zod';
import { CONDITION_LIMITS, conditionRoutes, FAULTS } from '../../../contract/conditions.ts';
import { NOTIFICATIONS, PUBLISHED_REASONS, RETURN_CODES } from '../../../domain/return-codes.ts';
import { SECOND } from '../../../domain/time.ts';
import { api } from '../../api/client.ts';
import { RadioField, SelectField } from '../../ui/form/choice-fields.tsx';
import { Form } from '../../ui/form/Form.tsx';
import { plainOptions } from '../../ui/form/options.ts';
import { SearchableField } from '../../ui/form/SearchableField.tsx';
import { CountField } from '../../ui/form/text-fields.tsx';
import { useApiForm } from '../../ui/form/use-api-form.ts';
import { CONDITION_NAMES } from './describe-conditions.ts';
import { type Scope, seconds, upTo } from './form-parts.ts';
import { useStartedNotice } from './use-started-notice.ts';

const EFFECTS: Record<(typeof FAULTS)[number], string> = {
  THROTTLED: 'Calls are refused with NMVS_TE_TX_03, and nothing changes. Your software should wait, then try again.',
  OUTAGE:
    'Calls are refused with NMVS_TE_REQ_01, and nothing changes. Your software should queue them, and send them later with G195.',
  ANSWER:
    'Calls get the return code that you choose, and nothing changes. Your software should handle every code, also one that it does not know.',
  DELAY:
    'Calls are processed immediately, but their answers are delayed. Your software should stay usable while it waits.',
  LOST_REPLY:
    'Calls are processed, but the connection closes without an answer. Your software should verify the pack before it repeats the call.',
};
const FAULT_OPTIONS = FAULTS.map((value) => ({ value, label: CONDITION_NAMES[value] }));

const schema = z.object({
  fault: z.enum(FAULTS),
  calls: z.int().min(1).max(CONDITION_LIMITS.calls),
  seconds: seconds(CONDITION_LIMITS.delayMs),
  returnCode: z.string().optional(),
  reason: z.enum(PUBLISHED_REASONS).or(z.literal('')),
  notification: z.string(),
});
type Values = z.input<typeof schema>;

function startFault(userId: string | undefined, values: Values): Promise<unknown> {
  const { fault, calls, seconds, returnCode, reason, notification } = values;
  const answer = fault === 'ANSWER' && {
    returnCode,
    reason: reason || undefined,
    notification: notification || undefined,
  };
  return api(conditionRoutes.setFault, { body: { userId, fault, calls, delayMs: seconds * SECOND, ...answer } });
}

function AnswerFields({ notification }: { notification: string }): ReactNode {
  const meanings: Record<string, string> = NOTIFICATIONS;
  return (
    <SimpleGrid cols={{ base: 1, md: 3 }} spacing="xl" verticalSpacing="md">
      <SearchableField
        name="returnCode"
        label="Return code"
        description="Search by code or by meaning"
        meanings={RETURN_CODES}
        required
      />
      <SelectField
        name="reason"
        label="Reason"
        description="Shown on the pack of a single call"
        options={plainOptions(PUBLISHED_REASONS)}
        unset="As in a real answer"
      />
      <div>
        <SelectField
          name="notification"
          label="Notification"
          description="Added to the answer’s header"
          options={plainOptions(Object.keys(meanings))}
          unset="None"
        />
        <Text size="sm" mt={6} aria-live="polite">
          {meanings[notification]}
        </Text>
      </div>
    </SimpleGrid>
  );
}

export function FaultForm({ userId }: Scope): ReactNode {
  const form = useApiForm({
    schema,
    defaults: { fault: 'THROTTLED', calls: 3, seconds: 5, reason: '', notification: '' } as Values,
    check: ({ fault, returnCode }) => ({ returnCode: fault === 'ANSWER' && !returnCode && 'Choose a code.' }),
    submit: (values) => startFault(userId, values),
  });
  const [fault, notification] = form.fields.watch(['fault', 'notification']);
  const success = useStartedNotice(form, userId, (active) => active.fault?.fault === fault);
  return (
    <Form form={form} submitLabel="Start the fault" success={success} noPrompt>
      <RadioField name="fault" label="Fault" options={FAULT_OPTIONS} />
      <Text size="sm">{EFFECTS[fault]}</Text>
      {fault === 'ANSWER' && <AnswerFields notification={notification} />}
      <SimpleGrid cols={{ base: 1, md: 3 }} spacing="xl">
        <CountField name="calls" label="Number of calls" description={upTo(CONDITION_LIMITS.calls)} />
        {(fault === 'DELAY' || form.fields.formState.errors.seconds) && (
          <CountField name="seconds" label="Delay in seconds" description={upTo(CONDITION_LIMITS.delayMs / SECOND)} />
        )}
      </SimpleGrid>
    </Form>
  );
}
