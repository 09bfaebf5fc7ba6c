import { Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { accountRoutes } from '../../../contract/accounts.ts';
import { api } from '../../api/client.ts';
import type { Profile } from '../../api/use-profile.ts';
import { DialogButton } from '../../ui/dialogs.tsx';
import { CurrentPasswordField } from '../../ui/form/CurrentPasswordField.tsx';
import { Form } from '../../ui/form/Form.tsx';
import { useApiForm } from '../../ui/form/use-api-form.ts';
import { ButtonLink } from '../../ui/links.tsx';
import { Panel } from '../../ui/Page.tsx';
import { AuthenticatorActions } from '../second-factor/AuthenticatorActions.tsx';
import { CodeField } from '../second-factor/CodeField.tsx';
import { SUPPLIER_SIGN_IN } from './supplier-sign-in.ts';

const NEW_APP = { to: SUPPLIER_SIGN_IN.newAppPath, search: { destination: '/portal/profile' } };

function TurnOffForm({ onDone }: { onDone(): void }): ReactNode {
  const route = accountRoutes.turnOffSecondFactor;
  const form = useApiForm({
    schema: route.body,
    defaults: { currentPassword: '', code: '' },
    submit: (body) => api(route, { body }),
    onDone,
  });
  return (
    <Form form={form} submitLabel="Turn off my second factor">
      <Text>Your password alone is then enough to sign in.</Text>
      <CurrentPasswordField />
      <CodeField />
    </Form>
  );
}

export function SecondFactorPanel({ profile }: { profile: Profile }): ReactNode {
  const { hasAuthenticator, recoveryCodesLeft, requiresSecondFactor } = profile;
  if (!hasAuthenticator)
    return (
      <Panel
        title="Second factor"
        lead="It is off. With an authenticator app, a stolen password is not enough to sign in."
        actions={
          <ButtonLink variant="default" {...NEW_APP}>
            Turn on
          </ButtonLink>
        }
      />
    );
  return (
    <Panel title="Second factor" lead={requiresSecondFactor && 'Your company requires it of everyone.'}>
      <AuthenticatorActions route={accountRoutes.renewRecoveryCodes} codesLeft={recoveryCodesLeft} newApp={NEW_APP}>
        {!requiresSecondFactor && (
          <DialogButton label="Turn off" title="Turn off your second factor?">
            {(close) => <TurnOffForm onDone={close} />}
          </DialogButton>
        )}
      </AuthenticatorActions>
    </Panel>
  );
}
