import { Group, NativeSelect } from '@mantine/core';
import type { ReactNode } from 'react';
import { credentialRoutes } from '../../../contract/credentials.ts';
import { sandboxUserRoutes } from '../../../contract/sandbox-users.ts';
import { siteRoutes } from '../../../contract/site.ts';
import type { Role } from '../../../domain/operations.ts';
import { formatDate, formatDateTime } from '../../../domain/time.ts';
import { api } from '../../api/client.ts';
import { useAction, useApi } from '../../api/queries.ts';
import type { SandboxUser } from '../../api/use-sandbox-users.ts';
import { CodeValue } from '../../ui/code.tsx';
import { DialogButton } from '../../ui/dialogs.tsx';
import { Facts } from '../../ui/Facts.tsx';
import { CurrentPasswordField } from '../../ui/form/CurrentPasswordField.tsx';
import { Form } from '../../ui/form/Form.tsx';
import { toOptions } from '../../ui/form/options.ts';
import { useApiForm } from '../../ui/form/use-api-form.ts';
import { IfAllowed } from '../../ui/IfAllowed.tsx';
import { ErrorNotice, Notice, Status } from '../../ui/tones.tsx';
import { TrustAnchorLink } from './TrustAnchorLink.tsx';

export const ROLE_LABELS: Record<Role, string> = {
  ALL: 'Every operation',
  PHARMACY: 'Pharmacy',
  HOSPITAL: 'Hospital',
  WHOLESALER: 'Wholesaler',
};

const RECOVERY_ACTIONS = {
  unlock: { label: 'Unlock', effect: 'The sandbox password stays the same.', done: 'The sandbox user is unlocked.' },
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

function RecoveryForm({ action, userId }: { action: keyof typeof RECOVERY_ACTIONS; userId: string }): ReactNode {
  const route = credentialRoutes[action];
  const form = useApiForm({
    schema: route.body,
    defaults: { currentPassword: '' },
    submit: (body) => api(route, { body: { ...body, userId } }),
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

export function CertificateValidity({ user }: { user: SandboxUser }): ReactNode {
  return user.certificateExpiresAt ? <Validity until={user.certificateExpiresAt} /> : 'Not downloaded yet';
}

export function UserDetails({ user }: { user: SandboxUser }): ReactNode {
  const sandboxUrl = useApi(siteRoutes.about, {}).data?.sandboxUrl;
  const setRole = useAction(sandboxUserRoutes.change);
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
          Expires: user.expiresAt && `${formatDateTime(user.expiresAt)}. The user is then deleted.`,
          Address: sandboxUrl && <CodeValue>{sandboxUrl}</CodeValue>,
          'Client login ID': <CodeValue>{user.clientLoginId}</CodeValue>,
          'User ID': <CodeValue>{user.userId}</CodeValue>,
          Password: <Validity until={user.passwordExpiresAt} />,
          'Client certificate': <CertificateValidity user={user} />,
          'Trust anchor': <TrustAnchorLink />,
        }}
      />
      <ErrorNotice error={setRole.error} />
      <IfAllowed route={sandboxUserRoutes.change} otherwise={<Facts facts={{ Role: ROLE_LABELS[user.role] }} />}>
        <Group justify="space-between" align="flex-end">
          <NativeSelect
            size="sm"
            label="Role"
            description="Choose a limited role to test which operations your customers may not use"
            data={toOptions(ROLE_LABELS)}
            value={setRole.isPending ? setRole.variables.body.role : user.role}
            onChange={({ target }) =>
              setRole.mutate({ params: { userId: user.userId }, body: { role: target.value as Role } })
            }
          />
          <Group gap="xs">
            {actions.map((action) => (
              <DialogButton
                key={action}
                label={RECOVERY_ACTIONS[action].label}
                title={`${RECOVERY_ACTIONS[action].label}: ${user.name}`}
                variant={action === 'unlock' ? 'filled' : 'default'}
              >
                {() => <RecoveryForm action={action} userId={user.userId} />}
              </DialogButton>
            ))}
          </Group>
        </Group>
      </IfAllowed>
    </>
  );
}
