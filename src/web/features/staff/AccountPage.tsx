import { Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { staffSignInRoutes } from '../../../contract/sign-ins.ts';
import { siteRoutes } from '../../../contract/site.ts';
import { staffRoutes } from '../../../contract/staff.ts';
import { useApi } from '../../api/queries.ts';
import { Loaded } from '../../ui/Loaded.tsx';
import { Page, Panel } from '../../ui/Page.tsx';
import { ChangePasswordButton } from '../accounts/ChangePasswordButton.tsx';
import { SignInsPanel } from '../accounts/SignInsPanel.tsx';
import { AuthenticatorActions } from '../second-factor/AuthenticatorActions.tsx';
import { CodeField } from '../second-factor/CodeField.tsx';
import { STAFF_SIGN_IN } from './staff-sign-in.tsx';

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
                  <AuthenticatorActions
                    route={staffRoutes.renewRecoveryCodes}
                    codesLeft={recoveryCodesLeft}
                    newApp={{ to: STAFF_SIGN_IN.newAppPath, search: { destination: '/console/account' } }}
                  />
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
