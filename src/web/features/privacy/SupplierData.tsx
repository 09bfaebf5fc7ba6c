import { useNavigate } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { z } from 'zod';
import { privacyRoutes } from '../../../contract/privacy.ts';
import { api, fetchFile } from '../../api/client.ts';
import { useIsAdmin } from '../../api/use-is-admin.ts';
import { DialogButton } from '../../ui/dialogs.tsx';
import { TextField } from '../../ui/form/text-fields.tsx';
import { useApiForm } from '../../ui/form/use-api-form.ts';
import { Panel } from '../../ui/Page.tsx';
import { DeletionForm } from './DeletionForm.tsx';
import { ExportButtons } from './ExportButtons.tsx';

interface Supplier {
  supplierId: string;
  companyName: string;
  email: string;
}

function DeleteSupplier({ supplierId, email, close }: Supplier & { close(): void }): ReactNode {
  const navigate = useNavigate();
  const form = useApiForm({
    schema: z.object({ email: z.string() }),
    defaults: { email: '' },
    check: (typed) => ({ email: typed.email.trim().toLowerCase() !== email && `Type ${email} to confirm.` }),
    submit: () => api(privacyRoutes.deleteSupplier, { params: { id: supplierId } }),
    onDone: () => void navigate({ to: '/console/registrations', replace: true }),
  });
  return (
    <DeletionForm form={form} label="Delete permanently" onCancel={close}>
      <TextField
        name="email"
        label="The supplier’s e-mail address"
        description={`Type ${email}. A confirmation is mailed to all its people`}
        required
      />
    </DeletionForm>
  );
}

export function SupplierData(supplier: Supplier): ReactNode {
  const params = { id: supplier.supplierId };
  return (
    useIsAdmin() && (
      <Panel title="Personal data" lead="Use this when a supplier asks for an export or deletion, and cannot sign in.">
        <ExportButtons fetchExport={(log) => fetchFile(privacyRoutes.exportSupplier, { params, query: { log } })}>
          <DialogButton label="Delete supplier" title={`Delete ${supplier.companyName}?`} width="lg" c="var(--bad)">
            {(close) => <DeleteSupplier {...supplier} close={close} />}
          </DialogButton>
        </ExportButtons>
      </Panel>
    )
  );
}
