import { Group, Text } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { staffSignInRoutes } from '../../../contract/sign-ins.ts';
import { siteRoutes } from '../../../contract/site.ts';
import { staffRoutes } from '../../../contract/staff.ts';
import { api } from '../../api/client.ts';
import { useApi } from '../../api/queries.ts';
import { DialogButton } from '../../ui/dialogs.tsx';
import { Form } from '../../ui/form/Form.tsx';
import { checkRepeat, NEW_PASSWORD_DEFAULTS, NewPasswordFields } from '../../ui/form/NewPasswordFields.tsx';
import { PasswordField } from '../../ui/form/text-fields.tsx';
import { useApiForm } from '../../ui/form/use-api-form.ts';
import { Loaded } from '../../ui/Loaded.tsx';
import { ButtonLink } from '../../ui/links.tsx';
import { Page, Panel } from '../../ui/Page.tsx';
import { Notice } from '../../ui/tones.tsx';
import { SignInsPanel } from '../accounts/SignInsPanel.tsx';
import { CodeField, RecoveryCodes } from './code-parts.tsx';

const CurrentPasswordField = (): ReactNode => (
  <PasswordField name="currentPassword" label="Your password" autoComplete="current-password" />
);

function PasswordForm({ needsCode }: { needsCode: boolean }): ReactNode {
  const route = staffRoutes.changePassword;
  const form = useApiForm({
    schema: route.body,
    defaults: { currentPassword: '', code: '', ...NEW_PASSWORD_DEFAULTS },
    check: checkRepeat,
    submit: ({ currentPassword, code, password }) => api(route, { body: { currentPassword, code, password } }),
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
      {needsCode && <CodeField />}
    </Form>
  );
}

function RecoveryCodesForm({ onDone }: { onDone(): void }): ReactNode {
  const route = staffRoutes.renewRecoveryCodes;
  const [codes, setCodes] = useState<string[]>();
  const form = useApiForm({
    schema: route.body,
    defaults: { currentPassword: '', code: '' },
    submit: (body) => api(route, { body }),
    onDone: ({ recoveryCodes }) => setCodes(recoveryCodes),
  });
  if (codes) return <RecoveryCodes codes={codes} onSaved={onDone} />;
  return (
    <Form form={form} submitLabel="Replace my recovery codes" noPrompt>
      <CurrentPasswordField />
      <CodeField />
    </Form>
  );
}

function SecondFactor({ codesLeft }: { codesLeft: number }): ReactNode {
  return (
    <>
      <Text>
        You sign in with an authenticator app. Recovery codes left: <b>{codesLeft}</b>.
      </Text>
      <Group gap="xs">
        <DialogButton label="New recovery codes" title="New recovery codes">
          {(close) => <RecoveryCodesForm onDone={close} />}
        </DialogButton>
        <ButtonLink variant="default" to="/console/authenticator" search={{ destination: '/console/account' }}>
          Move to a new app
        </ButtonLink>
      </Group>
    </>
  );
}

export function AccountPage(): ReactNode {
  const isDemo = useApi(siteRoutes.about, {}).data?.demo;
  return (
    <Page
      width="text"
      title="My account"
      lead="How you sign in. An administrator changes your name, address and countries."
    >
      <Loaded query={useApi(staffRoutes.me, {})}>
        {({ email, hasAuthenticator, recoveryCodesLeft }) => {
          const needsCode = hasAuthenticator && !isDemo;
          const changePassword = (
            <DialogButton label="Change password" title="Change your password" width="lg">
              {() => <PasswordForm needsCode={needsCode} />}
            </DialogButton>
          );
          return (
            <>
              <Panel title="Password" lead={`You sign in as ${email}.`} actions={changePassword} />
              <Panel title="Second factor">
                {needsCode ? (
                  <SecondFactor codesLeft={recoveryCodesLeft} />
                ) : (
                  <Text>The demo asks for none. In real operation, all staff sign in with an authenticator app.</Text>
                )}
              </Panel>
              <SignInsPanel routes={staffSignInRoutes} />
            </>
          );
        }}
      </Loaded>
    </Page>
  );
}
