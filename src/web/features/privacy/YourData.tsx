import { Button, Group } from '@mantine/core';
import { IconDownload } from '@tabler/icons-react';
import { useNavigate } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { privacyRoutes } from '../../../contract/privacy.ts';
import { api, downloadUrl } from '../../api/client.ts';
import { supplierSession } from '../../api/session.ts';
import { DialogButton } from '../../ui/dialogs.tsx';
import { Form } from '../../ui/form/Form.tsx';
import { useApiForm } from '../../ui/form/use-api-form.ts';
import { TextLink } from '../../ui/links.tsx';
import { Panel } from '../../ui/Page.tsx';
import { CurrentPasswordField } from '../accounts/SignInDetails.tsx';
import { clearDrafts } from '../baseline/protocol-drafts.ts';
import { DeletionButtons, DeletionEffects } from './DeletionEffects.tsx';

function DeletionForm({ email, close }: { email: string; close(): void }): ReactNode {
  const route = privacyRoutes.deleteOwn;
  const navigate = useNavigate();
  const form = useApiForm({
    schema: route.body,
    defaults: { currentPassword: '' },
    submit: (body) => api(route, { body }),
    onDone() {
      clearDrafts(email);
      // Before the sign-in is dropped, on which the shell would go to the same page without the notice.
      void navigate({ to: '/login', search: { account: 'deleted' }, replace: true, ignoreBlocker: true });
      supplierSession.set(null);
    },
  });
  return (
    <Form form={form} noPrompt>
      <DeletionEffects />
      <CurrentPasswordField />
      <DeletionButtons label="Delete my account for good" busy={form.fields.formState.isSubmitting} close={close} />
    </Form>
  );
}

function ExportLink({ log, children }: { log: 'true' | 'false'; children: string }): ReactNode {
  return (
    <Button
      component="a"
      download
      href={downloadUrl(privacyRoutes.exportOwn, { query: { log } })}
      variant="default"
      leftSection={<IconDownload size={16} />}
    >
      {children}
    </Button>
  );
}

export function YourData({ email }: { email: string }): ReactNode {
  return (
    <Panel
      title="Your data"
      lead={
        <>
          The export is a ZIP of all that we hold about your company, as JSON and the files that you uploaded. A long
          log of calls takes some minutes. <TextLink to="/gdpr">What we store, and for how long</TextLink>
        </>
      }
    >
      <Group gap="xs" justify="space-between">
        <Group gap="xs">
          <ExportLink log="true">Export everything</ExportLink>
          <ExportLink log="false">Export without the log</ExportLink>
        </Group>
        <DialogButton label="Delete account" title="Delete your account?" width="lg" c="var(--bad)">
          {(close) => <DeletionForm email={email} close={close} />}
        </DialogButton>
      </Group>
    </Panel>
  );
}
