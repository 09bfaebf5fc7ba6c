import { Group, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { useWatch } from 'react-hook-form';
import { fullName } from '../../../contract/company.ts';
import { may, type TeamRole } from '../../../contract/roles.ts';
import { teamRoutes } from '../../../contract/team.ts';
import { api } from '../../api/client.ts';
import { ConfirmButton, DialogButton } from '../../ui/dialogs.tsx';
import { CurrentPasswordField } from '../../ui/form/CurrentPasswordField.tsx';
import { Form } from '../../ui/form/Form.tsx';
import { useApiForm } from '../../ui/form/use-api-form.ts';
import { Notice } from '../../ui/tones.tsx';
import type { Member } from './MemberTable.tsx';
import { RoleField } from './roles.tsx';

interface Props {
  member: Member;
  isSelf: boolean;
}

function LostRights({ member, isSelf }: Props): ReactNode {
  const chosen: TeamRole = useWatch({ name: 'role' });
  const loses = (permission: 'test' | 'manage'): boolean => may(member.role, permission) && !may(chosen, permission);
  const who = isSelf ? 'you' : 'this person';
  const effects = [
    loses('manage') && isSelf && 'You cannot undo this yourself.',
    loses('manage') && `Open invitations that ${who} sent are withdrawn.`,
    loses('test') && `The API tokens that ${who} made are revoked, so pipelines that use them stop.`,
  ].filter(Boolean);
  return effects.length > 0 && <Notice tone="warn">{effects.join(' ')}</Notice>;
}

function RoleForm({ onDone, ...props }: Props & { onDone(): void }): ReactNode {
  const route = teamRoutes.changeRole;
  const { id, role } = props.member;
  const form = useApiForm({
    schema: route.body,
    defaults: { role },
    // An untouched choice follows a colleague's change, so that saving it does not undo that change.
    revision: role,
    submit: (body) => api(route, { params: { id }, body }),
    onDone,
  });
  return (
    <Form form={form} submitLabel="Save the role" noPrompt>
      <RoleField />
      <LostRights {...props} />
    </Form>
  );
}

function ResetForm({ member, onDone }: { member: Member; onDone(): void }): ReactNode {
  const route = teamRoutes.resetSecondFactor;
  const form = useApiForm({
    schema: route.body,
    defaults: { currentPassword: '' },
    submit: (body) => api(route, { params: { id: member.id }, body }),
    onDone,
  });
  return (
    <Form form={form} submitLabel="Reset the second factor">
      <Text>
        Make sure that it is really {fullName(member)} who asks for this. The person is signed out, and the password is
        then enough to sign in or to set up a new app.
      </Text>
      <CurrentPasswordField />
    </Form>
  );
}

export function MemberActions({ member, isSelf, isLastOwner }: Props & { isLastOwner: boolean }): ReactNode {
  const name = fullName(member);
  if (isLastOwner)
    return (
      <Text size="sm" c="dimmed">
        The only owner
      </Text>
    );
  return (
    <Group gap="xs" wrap="nowrap">
      <DialogButton
        label="Change role"
        aria-label={`Change role of ${name}`}
        size="compact-sm"
        title={`Change the role of ${name}`}
      >
        {(close) => <RoleForm member={member} isSelf={isSelf} onDone={close} />}
      </DialogButton>
      {!isSelf && member.hasAuthenticator && (
        <DialogButton
          label="Reset factor"
          aria-label={`Reset factor of ${name}`}
          size="compact-sm"
          title={`Reset the second factor of ${name}?`}
        >
          {(close) => <ResetForm member={member} onDone={close} />}
        </DialogButton>
      )}
      {!isSelf && (
        <ConfirmButton
          label="Remove"
          aria-label={`Remove ${name}`}
          size="compact-sm"
          title={`Remove ${name}?`}
          consequence="The person’s account, sign-ins and API tokens end immediately. Sets and submissions stay. Sandbox users stay too, so renew or delete those whose password and certificate this person has."
          action={() => api(teamRoutes.remove, { params: { id: member.id } })}
        />
      )}
    </Group>
  );
}
