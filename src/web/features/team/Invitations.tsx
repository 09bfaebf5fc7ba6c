import { Button, Group, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { TEAM_ROLE_LABELS } from '../../../contract/roles.ts';
import { INVITATION_DAYS, teamRoutes } from '../../../contract/team.ts';
import { formatDateTime } from '../../../domain/time.ts';
import { api } from '../../api/client.ts';
import { useAction } from '../../api/queries.ts';
import { useMay } from '../../api/use-profile.ts';
import { DataTable } from '../../ui/DataTable.tsx';
import { ConfirmButton, DialogButton } from '../../ui/dialogs.tsx';
import { Form } from '../../ui/form/Form.tsx';
import { TextField } from '../../ui/form/text-fields.tsx';
import { useApiForm } from '../../ui/form/use-api-form.ts';
import { Panel } from '../../ui/Page.tsx';
import { ErrorNotice, Notice, Status } from '../../ui/tones.tsx';
import type { Team } from './MemberTable.tsx';
import { RoleField } from './roles.tsx';

function InviteForm({ onDone }: { onDone(): void }): ReactNode {
  const route = teamRoutes.invite;
  const form = useApiForm({
    schema: route.body,
    defaults: { email: '', role: 'DEVELOPER' },
    submit: (body) => api(route, { body }),
    onDone,
  });
  return (
    <Form form={form} submitLabel="Send the invitation">
      <TextField
        name="email"
        label="E-mail address"
        description={`The link in the e-mail is valid for ${INVITATION_DAYS} days`}
        inputMode="email"
        required
      />
      <RoleField />
    </Form>
  );
}

export function InviteButton(): ReactNode {
  return (
    useMay(teamRoutes.invite) && (
      <DialogButton label="Invite a colleague" title="Invite a colleague" variant="filled">
        {(close) => <InviteForm onDone={close} />}
      </DialogButton>
    )
  );
}

export function Invitations({ invitations }: Team): ReactNode {
  const mayChange = useMay(teamRoutes.invite);
  const resend = useAction(teamRoutes.resendInvitation);
  const resent = invitations.find(({ id }) => id === resend.variables?.params.id);
  const actions = ({ id, email }: Team['invitations'][number]): ReactNode => (
    <Group gap="xs" wrap="nowrap">
      <Button
        variant="default"
        size="compact-sm"
        aria-label={`Send again to ${email}`}
        onClick={() => resend.isPending || resend.mutate({ params: { id } })}
      >
        Send again
      </Button>
      <ConfirmButton
        label="Withdraw"
        aria-label={`Withdraw the invitation of ${email}`}
        size="compact-sm"
        title={`Withdraw the invitation of ${email}?`}
        consequence="The link in the e-mail stops working."
        action={() => api(teamRoutes.withdrawInvitation, { params: { id } })}
      />
    </Group>
  );
  return (
    <Panel title="Invitations">
      <ErrorNotice error={resend.error} />
      {resend.isSuccess && resent && (
        <Notice tone="good" announce>
          A new link is on its way to {resent.email}. The earlier link no longer works.
        </Notice>
      )}
      {invitations.length === 0 ? (
        <Text size="sm" c="dimmed">
          No invitation is open. An invited colleague needs no review by a country.
        </Text>
      ) : (
        <DataTable
          label="Invitations"
          rows={invitations}
          rowKey={({ id }) => id}
          columns={[
            { header: 'E-mail address', cell: ({ email }) => email },
            { header: 'Role', fit: true, cell: ({ role }) => TEAM_ROLE_LABELS[role] },
            {
              header: 'Valid until',
              fit: true,
              cell: ({ expired, expiresAt }) =>
                expired ? <Status tone="warn">Expired</Status> : formatDateTime(expiresAt),
            },
            { header: 'Actions', fit: true, hidden: !mayChange, cell: actions },
          ]}
        />
      )}
    </Panel>
  );
}
