import { Group, NativeSelect } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { credentialRoutes } from '../../../contract/credentials.ts';
import type { RouteAnswer } from '../../../contract/route.ts';
import { siteRoutes } from '../../../contract/site.ts';
import type { Role } from '../../../domain/operations.ts';
import { formatDate } from '../../../domain/time.ts';
import { api } from '../../api/client.ts';
import { useAction, useApi } from '../../api/queries.ts';
import { CodeValue } from '../../ui/code.tsx';
import { DialogButton } from '../../ui/dialogs.tsx';
import { Facts } from '../../ui/Facts.tsx';
import { CurrentPasswordField } from '../../ui/form/CurrentPasswordField.tsx';
import { Form } from '../../ui/form/Form.tsx';
import { toOptions } from '../../ui/form/options.ts';
import { useApiForm } from '../../ui/form/use-api-form.ts';
import { Loaded } from '../../ui/Loaded.tsx';
import { Panel } from '../../ui/Page.tsx';
import { ErrorNotice, Notice, Status } from '../../ui/tones.tsx';
import { TrustAnchorLink } from './TrustAnchorLink.tsx';
import { DownloadStep, type FlowStep, UsernameFlow } from './UsernameFlow.tsx';

type SandboxUser = NonNullable<RouteAnswer<typeof credentialRoutes.sandboxUser>['user']>;

const ROLE_LABELS: Record<Role, string> = {
  ALL: 'Every operation',
  PHARMACY: 'Pharmacy',
  HOSPITAL: 'Hospital',
  WHOLESALER: 'Wholesaler',
};

const RECOVERY_ACTIONS = {
  unlock: { label: 'Unlock', effect: 'The sandbox password stays the same.', done: 'Your sandbox user is unlocked.' },
  newPassword: {
    label: 'New password',
    effect: 'We mail you a new initial password. The current password stops working immediately.',
    done: 'We have mailed you a new initial password.',
  },
  newTan: {
    label: 'New TAN',
    effect:
      'We mail you a TAN for a new client certificate. The current certificate works until you download the new one.',
    done: 'We have mailed you a new TAN.',
  },
};

function RecoveryForm({ action }: { action: keyof typeof RECOVERY_ACTIONS }): ReactNode {
  const route = credentialRoutes[action];
  const form = useApiForm({
    schema: route.body,
    defaults: { currentPassword: '' },
    submit: (body) => api(route, { body }),
  });
  if (form.done)
    return (
      <Notice tone="good" announce>
        {RECOVERY_ACTIONS[action].done}
      </Notice>
    );
  return (
    <Form form={form} submitLabel="Confirm">
      {RECOVERY_ACTIONS[action].effect}
      <CurrentPasswordField />
    </Form>
  );
}

function Validity({ until }: { until: string }): ReactNode {
  return new Date(until) < new Date() ? (
    <Status tone="bad">Expired on {formatDate(until)}</Status>
  ) : (
    `Valid until ${formatDate(until)}`
  );
}

function UserDetails({ user }: { user: SandboxUser }): ReactNode {
  const sandboxUrl = useApi(siteRoutes.about, {}).data?.sandboxUrl;
  const setRole = useAction(credentialRoutes.setRole);
  const actions = (['unlock', 'newPassword', 'newTan'] as const).filter((action) => action !== 'unlock' || user.locked);
  return (
    <>
      <Facts
        facts={{
          Status: user.locked ? (
            <Status tone="bad">Locked after four wrong passwords</Status>
          ) : (
            <Status tone="good">Active since {formatDate(user.createdAt)}</Status>
          ),
          Address: sandboxUrl && <CodeValue>{sandboxUrl}</CodeValue>,
          'Client login ID': <CodeValue>{user.clientLoginId}</CodeValue>,
          'User ID': <CodeValue>{user.userId}</CodeValue>,
          Password: <Validity until={user.passwordExpiresAt} />,
          'Client certificate': user.certificateExpiresAt ? (
            <Validity until={user.certificateExpiresAt} />
          ) : (
            'Not downloaded yet'
          ),
          'Trust anchor': <TrustAnchorLink />,
        }}
      />
      <ErrorNotice error={setRole.error} />
      <Group justify="space-between" align="flex-end">
        <NativeSelect
          size="sm"
          label="Role"
          description="Choose a limited role to test which operations your customers may not use"
          data={toOptions(ROLE_LABELS)}
          value={setRole.isPending ? setRole.variables.body.role : user.role}
          onChange={({ target }) => setRole.mutate({ body: { role: target.value as Role } })}
        />
        <Group gap="xs">
          {actions.map((action) => (
            <DialogButton
              key={action}
              label={RECOVERY_ACTIONS[action].label}
              title={RECOVERY_ACTIONS[action].label}
              variant={action === 'unlock' ? 'filled' : 'default'}
            >
              {() => <RecoveryForm action={action} />}
            </DialogButton>
          ))}
        </Group>
      </Group>
    </>
  );
}

export function SandboxAccess(): ReactNode {
  const [step, setStep] = useState<FlowStep>('SELECT_ENV');
  const isInProgress = step === 'CREATION' || step === 'REQUEST_NMVS_USERNAME_SUBMITTED';
  return (
    <Panel
      id="sandbox"
      title="Sandbox username"
      lead="Your software signs in to the sandbox with its own user, password and client certificate."
    >
      <Loaded query={useApi(credentialRoutes.sandboxUser, {})}>
        {({ user }) => (
          <>
            {!user || isInProgress ? <UsernameFlow step={step} onStep={setStep} /> : user.tanUnused && <DownloadStep />}
            {user && <UserDetails user={user} />}
          </>
        )}
      </Loaded>
    </Panel>
  );
}
