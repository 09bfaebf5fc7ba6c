import type { ReactNode } from 'react';
import { baselineReviewRoutes } from '../../../contract/baseline-review.ts';
import { api } from '../../api/client.ts';
import { Form } from '../../ui/form/Form.tsx';
import { LongTextField } from '../../ui/form/LongTextField.tsx';
import { useApiForm } from '../../ui/form/use-api-form.ts';

export function RevokeForm({ id, onDone }: { id: string; onDone(): void }): ReactNode {
  const route = baselineReviewRoutes.revoke;
  const form = useApiForm({
    schema: route.body,
    defaults: { message: '' },
    submit: (body) => api(route, { params: { id }, body }),
    onDone,
  });
  return (
    <Form form={form} submitLabel="Revoke the certificate">
      <LongTextField
        name="message"
        label="Reason"
        description="The reason is mailed to the supplier. The public page says only that the certificate is revoked"
        required
      />
    </Form>
  );
}
