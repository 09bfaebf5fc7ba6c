import { Group } from '@mantine/core';
import type { ReactNode } from 'react';
import { accountRoutes } from '../../../contract/accounts.ts';
import { fullName } from '../../../contract/company.ts';
import { applicationRoutes } from '../../../contract/registration.ts';
import { TEAM_ROLE_LABELS } from '../../../contract/roles.ts';
import { formatDateTime } from '../../../domain/time.ts';
import { api } from '../../api/client.ts';
import type { Profile } from '../../api/use-profile.ts';
import { DialogButton } from '../../ui/dialogs.tsx';
import { Facts } from '../../ui/Facts.tsx';
import { CurrentPasswordField } from '../../ui/form/CurrentPasswordField.tsx';
import { Form } from '../../ui/form/Form.tsx';
import { TextField } from '../../ui/form/text-fields.tsx';
import { useApiForm } from '../../ui/form/use-api-form.ts';
import { Panel } from '../../ui/Page.tsx';
import { Notice } from '../../ui/tones.tsx';
import { ChangePasswordButton } from './ChangePasswordButton.tsx';
import { NameFields } from './NameFields.tsx';

function EmailForm(): ReactNode {
  const route = accountRoutes.requestEmailChange;
  const form = useApiForm({
    schema: route.body,
    defaults: { email: '', currentPassword: '' },
    submit: (body) => api(route, { body }),
  });
  if (form.done)
    return (
      <Notice tone="good" title="Check the inbox of your new address" announce>
        Your address changes when you open the link that we have sent there.
      </Notice>
    );
  return (
    <Form form={form} submitLabel="Mail a confirmation link">
      <TextField name="email" label="New e-mail address" autoComplete="email" inputMode="email" required />
      <CurrentPasswordField />
    </Form>
  );
}

function NameForm({ profile, onDone }: { profile: Profile; onDone(): void }): ReactNode {
  const route = applicationRoutes.changeOwnName;
  const { salutation, firstName, lastName } = profile;
  const form = useApiForm({
    schema: route.body,
    defaults: { salutation, firstName, lastName },
    submit: (body) => api(route, { body }),
    onDone,
  });
  return (
    <Form form={form} submitLabel="Save">
      <NameFields />
    </Form>
  );
}

export function SignInDetails({ profile }: { profile: Profile }): ReactNode {
  return (
    <Panel title="Signing in">
      <Facts
        facts={{
          Name: fullName(profile),
          Role: TEAM_ROLE_LABELS[profile.role],
          'E-mail address': profile.email,
          'Last sign-in': profile.lastSignIn && formatDateTime(profile.lastSignIn),
        }}
      />
      <Group gap="xs">
        <ChangePasswordButton route={accountRoutes.changePassword} />
        <DialogButton label="Change e-mail address" title="Change your e-mail address">
          {() => <EmailForm />}
        </DialogButton>
        <DialogButton label="Change name" title="Change your name">
          {(close) => <NameForm profile={profile} onDone={close} />}
        </DialogButton>
      </Group>
    </Panel>
  );
}
