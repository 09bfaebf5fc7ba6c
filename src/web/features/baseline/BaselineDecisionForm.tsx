import { Title } from '@mantine/core';
import type { ReactNode } from 'react';
import { baselineReviewRoutes } from '../../../contract/baseline-review.ts';
import { MESSAGES } from '../../../contract/messages.ts';
import { APPROVAL_FIELDS } from '../../../contract/protocol.ts';
import type { RouteAnswer } from '../../../contract/route.ts';
import type { staffRoutes } from '../../../contract/staff.ts';
import { STAFF_ROLE_LABELS } from '../../../contract/vocabulary.ts';
import { formatDate } from '../../../domain/time.ts';
import { api } from '../../api/client.ts';
import { RadioField } from '../../ui/form/choice-fields.tsx';
import { Form } from '../../ui/form/Form.tsx';
import { LongTextField } from '../../ui/form/LongTextField.tsx';
import { useApiForm } from '../../ui/form/use-api-form.ts';
import { ProtocolFields } from './ProtocolFields.tsx';
import type { Submission } from './statuses.tsx';

export function BaselineDecisionForm({
  id,
  submission,
  me,
}: {
  id: string;
  submission: Submission;
  me: RouteAnswer<typeof staffRoutes.me>;
}): ReactNode {
  const route = baselineReviewRoutes.decide;
  const needsMessage = (status: string | undefined): boolean =>
    status === 'CERTIFICATION_DENIED' || submission.grading.verdict !== 'PASSED';
  const approval = {
    printName: me.name,
    title: me.title,
    role: STAFF_ROLE_LABELS[me.role],
    date: formatDate(new Date()),
    signature: me.name,
  };
  const form = useApiForm({
    schema: route.body,
    defaults: { submissionId: submission.id, approval, message: '' },
    check: ({ status, message }) => ({ message: needsMessage(status) && !message?.trim() && MESSAGES.required }),
    submit: (body) => api(route, { params: { id }, body }),
  });
  const status = form.fields.watch('status');
  const isOverruling = status === 'CERTIFIED' && needsMessage(status);
  return (
    <Form form={form} submitLabel="Send the decision">
      <RadioField
        name="status"
        label="Your decision"
        options={{ CERTIFIED: 'Certify', CERTIFICATION_DENIED: 'Deny' }}
        required
      />
      <LongTextField
        name="message"
        label="Message to the supplier"
        description={
          isOverruling
            ? 'This test run has not passed. Give your reason for certifying it'
            : 'It is mailed with the decision'
        }
        required={needsMessage(status)}
      />
      {status === 'CERTIFIED' && (
        <>
          <Title order={3}>Approval (chapter 7)</Title>
          <ProtocolFields fields={APPROVAL_FIELDS} prefix="approval." allOptional />
        </>
      )}
    </Form>
  );
}
