import type { ReactNode } from 'react';
import { baselineReviewRoutes } from '../../../contract/baseline-review.ts';
import { api } from '../../api/client.ts';
import { useApi } from '../../api/queries.ts';
import { Form } from '../../ui/form/Form.tsx';
import { LongTextField } from '../../ui/form/LongTextField.tsx';
import { useApiForm } from '../../ui/form/use-api-form.ts';
import { Notice } from '../../ui/tones.tsx';

export function RevokeForm({
  id,
  certificateId,
  onDone,
}: {
  id: string;
  certificateId: string;
  onDone(): void;
}): ReactNode {
  const route = baselineReviewRoutes.revoke;
  const form = useApiForm({
    schema: route.body,
    defaults: { message: '', certificateId },
    submit: (body) => api(route, { params: { id }, body }),
    onDone,
  });
  // A colleague may revoke the certificate while this dialog is open.
  const baseline = useApi(baselineReviewRoutes.one, { params: { id } }, { gcTime: 0 }).data;
  const isValid =
    baseline?.certificateId === form.fields.getValues('certificateId') || form.fields.formState.isSubmitting;
  const revocation = baseline?.submissions
    .flatMap(({ decisions }) => decisions)
    .find(({ outcome }) => outcome === 'REVOKED');
  return (
    <Form form={form} submitLabel={isValid ? 'Revoke the certificate' : undefined}>
      {!isValid && revocation && (
        <Notice tone="warn" title={`${revocation.decidedBy} has already revoked this certificate`}>
          The reason was: “{revocation.message}” Your text was not sent.
        </Notice>
      )}
      <LongTextField
        name="message"
        label="Reason"
        description="The reason is mailed to the supplier. The public page says only that the certificate is revoked"
        required
      />
    </Form>
  );
}
