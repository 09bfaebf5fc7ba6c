import { Group, Text } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import type { accountRoutes } from '../../../contract/accounts.ts';
import type { staffRoutes } from '../../../contract/staff.ts';
import { api } from '../../api/client.ts';
import { DialogButton } from '../../ui/dialogs.tsx';
import { CurrentPasswordField } from '../../ui/form/CurrentPasswordField.tsx';
import { Form } from '../../ui/form/Form.tsx';
import { useApiForm } from '../../ui/form/use-api-form.ts';
import { ButtonLink, type Target } from '../../ui/links.tsx';
import { CodeField } from './CodeField.tsx';
import { RecoveryCodes } from './RecoveryCodes.tsx';

type RenewRoute = typeof staffRoutes.renewRecoveryCodes | typeof accountRoutes.renewRecoveryCodes;

function RecoveryCodesForm({ route, onDone }: { route: RenewRoute; onDone(): void }): ReactNode {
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
      <CurrentPasswordField isStaff={route.access === 'reviewer'} />
      <CodeField />
    </Form>
  );
}

interface Props {
  route: RenewRoute;
  codesLeft: number;
  newApp: Target;
  /** Further buttons. */
  children?: ReactNode;
}

/** For an account that has an authenticator app. */
export function AuthenticatorActions({ route, codesLeft, newApp, children }: Props): ReactNode {
  return (
    <>
      <Text>
        You sign in with an authenticator app. Recovery codes left: <b>{codesLeft}</b>.
      </Text>
      <Group gap="xs">
        <DialogButton label="New recovery codes" title="New recovery codes">
          {(close) => <RecoveryCodesForm route={route} onDone={close} />}
        </DialogButton>
        <ButtonLink variant="default" {...newApp}>
          Move to a new app
        </ButtonLink>
        {children}
      </Group>
    </>
  );
}
