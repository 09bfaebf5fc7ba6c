import type { ReactNode } from 'react';
import { privacyRoutes } from '../../../contract/privacy.ts';
import { api } from '../../api/client.ts';
import { queryClient } from '../../api/queries.ts';
import { useIsAdmin } from '../../api/use-is-admin.ts';
import { DialogButton } from '../../ui/dialogs.tsx';
import { Form } from '../../ui/form/Form.tsx';
import { LongTextField } from '../../ui/form/LongTextField.tsx';
import { useApiForm } from '../../ui/form/use-api-form.ts';
import { Panel } from '../../ui/Page.tsx';

function RevocationForm({ id }: { id: string }): ReactNode {
  const route = privacyRoutes.revokeOrphanedCertificate;
  const form = useApiForm({
    schema: route.body,
    defaults: { message: '' },
    submit: (body) => api(route, { params: { id }, body }),
    // A certificate's query has no topic, so it must be refetched explicitly.
    onDone: () => void queryClient.invalidateQueries(),
  });
  return (
    <Form form={form} submitLabel="Revoke permanently">
      <LongTextField name="message" label="Reason" description="The reason is recorded in the audit trail" required />
    </Form>
  );
}

export function RevokeOrphanedCertificate({ id }: { id: string }): ReactNode {
  return (
    useIsAdmin() && (
      <Panel
        title="For administrators"
        lead="If the supplier’s account has been deleted, revoke the certificate here. Otherwise, revoke it on the page of its baseline."
        actions={
          <DialogButton label="Revoke" title="Revoke this certificate?">
            {() => <RevocationForm id={id} />}
          </DialogButton>
        }
      />
    )
  );
}
