import { useNavigate } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { privacyRoutes } from '../../../contract/privacy.ts';
import { api, fetchFile } from '../../api/client.ts';
import { supplierSession } from '../../api/session.ts';
import { DialogButton } from '../../ui/dialogs.tsx';
import { CurrentPasswordField } from '../../ui/form/CurrentPasswordField.tsx';
import { useApiForm } from '../../ui/form/use-api-form.ts';
import { TextLink } from '../../ui/links.tsx';
import { Panel } from '../../ui/Page.tsx';
import { DeletionForm } from './DeletionForm.tsx';
import { ExportButtons } from './ExportButtons.tsx';

interface Props {
  onDeleted(): void;
}

function DeleteAccount({ onDeleted, close }: Props & { close(): void }): ReactNode {
  const route = privacyRoutes.deleteOwn;
  const navigate = useNavigate();
  const form = useApiForm({
    schema: route.body,
    defaults: { currentPassword: '' },
    submit: (body) => api(route, { body }),
    onDone() {
      onDeleted();
      // Navigate before clearing the session. Otherwise the shell would redirect to the same page without the notice.
      void navigate({ to: '/login', search: { account: 'deleted' }, replace: true, ignoreBlocker: true });
      supplierSession.set(null);
    },
  });
  return (
    <DeletionForm form={form} label="Delete my account permanently" onCancel={close}>
      <CurrentPasswordField />
    </DeletionForm>
  );
}

export function YourData({ onDeleted }: Props): ReactNode {
  return (
    <Panel
      title="Your data"
      lead={
        <>
          The export is a ZIP file with all the data that we store about your company (as JSON) and the files that you
          uploaded. Exporting a long call log takes a few minutes.{' '}
          <TextLink to="/gdpr">What we store, and for how long</TextLink>
        </>
      }
    >
      <ExportButtons fetchExport={(log) => fetchFile(privacyRoutes.exportOwn, { query: { log } })}>
        <DialogButton label="Delete account" title="Delete your account?" width="lg" c="var(--bad)">
          {(close) => <DeleteAccount onDeleted={onDeleted} close={close} />}
        </DialogButton>
      </ExportButtons>
    </Panel>
  );
}
