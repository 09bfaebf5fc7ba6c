import { Group } from '@mantine/core';
import type { ReactNode } from 'react';
import { accountRoutes } from '../../../contract/accounts.ts';
import { formatDateTime } from '../../../domain/time.ts';
import { api } from '../../api/client.ts';
import { DialogButton } from '../../ui/dialogs.tsx';
import { Facts } from '../../ui/Facts.tsx';
import { Form } from '../../ui/form/Form.tsx';
import { checkRepeat, NEW_PASSWORD_DEFAULTS, NewPasswordFields } from '../../ui/form/NewPasswordFields.tsx';
import { PasswordField, TextField } from '../../ui/form/text-fields.tsx';
import { useApiForm } from '../../ui/form/use-api-form.ts';
import { Panel } from '../../ui/Page.tsx';
import { Notice } from '../../ui/tones.tsx';
import type { Profile } from './use-profile.ts';

export const CurrentPasswordField = (): ReactNode => (
  <PasswordField name="currentPassword" label="Your portal password" autoComplete="current-password" />
);

function PasswordForm(): ReactNode {
  const route = accountRoutes.changePassword;
  const form = useApiForm({
    schema: route.body,
    defaults: { currentPassword: '', ...NEW_PASSWORD_DEFAULTS },
    check: checkRepeat,
    submit: ({ currentPassword, password }) => api(route, { body: { currentPassword, password } }),
  });
  if (form.done)
    return (
      <Notice tone="good" title="Your password has been changed">
        Your other sign-ins have ended.
      </Notice>
    );
  return (
    <Form form={form} submitLabel="Save the new password" noPrompt>
      <CurrentPasswordField />
      <NewPasswordFields label="New password" />
    </Form>
  );
}

function EmailForm(): ReactNode {
  const route = accountRoutes.requestEmailChange;
  const form = useApiForm({
    schema: route.body,
    defaults: { email: '', currentPassword: '' },
    submit: (body) => api(route, { body }),
  });
  if (form.done)
    return (
      <Notice tone="good" title="Check the new address’s inbox">
        Your address changes once you open the link that we have sent there.
      </Notice>
    );
  return (
    <Form form={form} submitLabel="Mail a confirmation link" noPrompt>
      <TextField name="email" label="New e-mail address" autoComplete="email" inputMode="email" required />
      <CurrentPasswordField />
    </Form>
  );
}

export function SignInDetails({ profile }: { profile: Profile }): ReactNode {
  return (
    <Panel title="Signing in">
      <Facts
        facts={{
          'E-mail address': profile.email,
          'Last sign-in': profile.lastSignIn && formatDateTime(profile.lastSignIn),
        }}
      />
      <Group gap="xs">
        <DialogButton label="Change password" title="Change your password" width="lg">
          {() => <PasswordForm />}
        </DialogButton>
        <DialogButton label="Change e-mail address" title="Change your e-mail address">
          {() => <EmailForm />}
        </DialogButton>
      </Group>
    </Panel>
  );
}
