import { Button, Group, Stack } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { MESSAGES } from '../../../contract/messages.ts';
import { CANNOT_ACCEPT_DEACTIVATED, registrationReviewRoutes } from '../../../contract/registration-review.ts';
import type { RouteAnswer } from '../../../contract/route.ts';
import { REJECTION_REASON_LABELS } from '../../../contract/vocabulary.ts';
import { api } from '../../api/client.ts';
import { refetch } from '../../api/queries.ts';
import { RadioField } from '../../ui/form/choice-fields.tsx';
import { Form } from '../../ui/form/Form.tsx';
import { LongTextField } from '../../ui/form/LongTextField.tsx';
import { useApiForm } from '../../ui/form/use-api-form.ts';
import { Notice } from '../../ui/tones.tsx';

export type Application = RouteAnswer<typeof registrationReviewRoutes.one>;

const REJECTIONS = { REJECTED: 'Reject', REJECTED_PERMANENTLY: 'Reject permanently' };
const CHOICES = { ACCEPTED: 'Accept', ...REJECTIONS };
const isRejection = (status: string | undefined): boolean => status?.startsWith('REJECTED') ?? false;

interface InterruptionProps {
  title: string;
  action: string;
  onAction(): void;
  children: ReactNode;
}

/** Takes the place of the submit button. */
function Interruption({ title, action, onAction, children }: InterruptionProps): ReactNode {
  return (
    <Notice tone="warn" title={title}>
      <Stack gap="xs">
        {children}
        <Group>
          <Button variant="default" size="xs" onClick={onAction}>
            {action}
          </Button>
        </Group>
      </Stack>
    </Notice>
  );
}

/** Keep it mounted in every status, so that a half-written decision survives what colleagues and the supplier do. */
export function DecisionForm({ id, status, revision, decisions, deactivatedAt }: Application): ReactNode {
  const route = registrationReviewRoutes.decide;
  const [reviewed, setReviewed] = useState(revision);
  const form = useApiForm({
    schema: route.body,
    defaults: { message: '' },
    check: ({ status, reason, message }) =>
      isRejection(status)
        ? { reason: !reason && MESSAGES.choose, message: !message?.trim() && MESSAGES.required }
        : { status: status === 'ACCEPTED' && deactivatedAt !== null && CANNOT_ACCEPT_DEACTIVATED },
    submit: (body) =>
      api(route, { params: { id }, body: { ...body, revision: reviewed } }).finally(() => refetch(['registrations'])),
    clearWhenDone: true,
  });
  const [choice, message] = form.fields.watch(['status', 'message']);
  const isWaiting = status === 'PENDING_APPROVAL';
  if (!isWaiting && ((!choice && !message) || form.fields.formState.isSubmitting)) return null;
  return (
    <Form form={form} submitLabel={isWaiting && reviewed === revision ? 'Send the decision' : undefined}>
      {deactivatedAt && isWaiting && <Notice tone="info">{CANNOT_ACCEPT_DEACTIVATED}</Notice>}
      <RadioField name="status" label="Your decision" options={deactivatedAt ? REJECTIONS : CHOICES} required />
      {choice === 'REJECTED_PERMANENTLY' && (
        <Notice tone="warn">The supplier will never be able to apply for this country again.</Notice>
      )}
      {isRejection(choice) && <RadioField name="reason" label="Reason" options={REJECTION_REASON_LABELS} required />}
      <LongTextField
        name="message"
        label="Message to the supplier"
        description="It is mailed with the decision"
        required={isRejection(choice)}
      />
      {!isWaiting && (
        <Interruption
          title={`${decisions.at(-1)?.decidedBy} has decided in the meantime`}
          action="Discard my decision"
          onAction={() => form.fields.reset()}
        >
          Your decision was not sent. Your text stays here, so that you can copy it.
        </Interruption>
      )}
      {isWaiting && reviewed !== revision && (
        <Interruption
          title="The application has changed since you opened it"
          action="I have read the new application"
          onAction={() => setReviewed(revision)}
        >
          This page shows the new version. Read it before you decide.
        </Interruption>
      )}
    </Form>
  );
}
