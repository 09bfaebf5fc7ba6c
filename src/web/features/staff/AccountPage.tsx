import { Group, Text } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { staffSignInRoutes } from '../../../contract/sign-ins.ts';
import { siteRoutes } from '../../../contract/site.ts';
import { staffRoutes } from '../../../contract/staff.ts';
import { api } from '../../api/client.ts';
import { useApi } from '../../api/queries.ts';
import { DialogButton } from '../../ui/dialogs.tsx';
import { CurrentPasswordField } from '../../ui/form/CurrentPasswordField.tsx';
import { Form } from '../../ui/form/Form.tsx';
import { useApiForm } from '../../ui/form/use-api-form.ts';
import { Loaded } from '../../ui/Loaded.tsx';
import { ButtonLink } from '../../ui/links.tsx';
import { Page, Panel } from '../../ui/Page.tsx';
import { ChangePasswordButton } from '../accounts/ChangePasswordButton.tsx';
import { SignInsPanel } from '../accounts/SignInsPanel.tsx';
import { CodeField } from './CodeField.tsx';
import { RecoveryCodes } from './RecoveryCodes.tsx';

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
    <Form form={form} submitLabel="Replace my recovery codes">
      <CurrentPasswordField isStaff />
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
      lead="Manage how you sign in. Only an administrator can change your name, e-mail address and countries."
    >
      <Loaded query={useApi(staffRoutes.me, {})}>
        {({ email, hasAuthenticator, recoveryCodesLeft }) => {
          const needsCode = hasAuthenticator && !isDemo;
          const changePassword = (
            <ChangePasswordButton route={staffRoutes.changePassword}>{needsCode && <CodeField />}</ChangePasswordButton>
          );
          return (
            <>
              <Panel title="Password" lead={`You sign in as ${email}.`} actions={changePassword} />
              <Panel title="Second factor">
                {needsCode ? (
                  <SecondFactor codesLeft={recoveryCodesLeft} />
                ) : (
                  <Text>
                    The demo does not ask for a second factor. In production, all staff sign in with an authenticator
                    app.
                  </Text>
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
