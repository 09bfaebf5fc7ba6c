import type { ReactNode } from 'react';
import { MESSAGES } from '../../../contract/messages.ts';
import { registrationReviewRoutes } from '../../../contract/registration-review.ts';
import { REJECTION_REASON_LABELS } from '../../../contract/vocabulary.ts';
import { api } from '../../api/client.ts';
import { RadioField } from '../../ui/form/choice-fields.tsx';
import { Form } from '../../ui/form/Form.tsx';
import { LongTextField } from '../../ui/form/LongTextField.tsx';
import { useApiForm } from '../../ui/form/use-api-form.ts';
import { Notice } from '../../ui/tones.tsx';

const CHOICES = { ACCEPTED: 'Accept', REJECTED: 'Reject', REJECTED_PERMANENTLY: 'Reject permanently' };
const isRejection = (status: string | undefined): boolean => status?.startsWith('REJECTED') ?? false;

export function DecisionForm({ id }: { id: string }): ReactNode {
  const route = registrationReviewRoutes.decide;
  const form = useApiForm({
    schema: route.body,
    defaults: { message: '' },
    check: ({ status, reason, message }) =>
      isRejection(status) ? { reason: !reason && MESSAGES.choose, message: !message?.trim() && MESSAGES.required } : {},
    submit: (body) => api(route, { params: { id }, body }),
  });
  const status = form.fields.watch('status');
  return (
    <Form form={form} submitLabel="Send the decision">
      <RadioField name="status" label="Your decision" options={CHOICES} required />
      {status === 'REJECTED_PERMANENTLY' && (
        <Notice tone="warn">The supplier will never be able to apply for this country again.</Notice>
      )}
      {isRejection(status) && <RadioField name="reason" label="Reason" options={REJECTION_REASON_LABELS} required />}
      <LongTextField
        name="message"
        label="Message to the supplier"
        description="It is mailed with the decision"
        required={isRejection(status)}
      />
    </Form>
  );
}
