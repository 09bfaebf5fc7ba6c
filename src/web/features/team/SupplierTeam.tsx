import { Text } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { fullName } from '../../../contract/company.ts';
import { describeRole } from '../../../contract/roles.ts';
import { teamAdminRoutes } from '../../../contract/team.ts';
import { api } from '../../api/client.ts';
import { useApi } from '../../api/queries.ts';
import { useIsAdmin } from '../../api/use-is-admin.ts';
import { ConfirmButton, DialogButton } from '../../ui/dialogs.tsx';
import { Form } from '../../ui/form/Form.tsx';
import { TextField } from '../../ui/form/text-fields.tsx';
import { useApiForm } from '../../ui/form/use-api-form.ts';
import { Loaded } from '../../ui/Loaded.tsx';
import { Panel } from '../../ui/Page.tsx';
import { Notice } from '../../ui/tones.tsx';
import { type Member, MemberTable } from './MemberTable.tsx';

interface Props {
  supplierId: string;
}

function OwnerForm({ supplierId }: Props): ReactNode {
  const route = teamAdminRoutes.nameOwner;
  const [result, setResult] = useState<string>();
  const form = useApiForm({
    schema: route.body,
    defaults: { email: '' },
    submit: (body) => api(route, { params: { id: supplierId }, body }),
    onDone: ({ invited }, { email }) =>
      setResult(invited ? `${email} is invited as an owner.` : `${email} is now an owner.`),
  });
  if (result)
    return (
      <Notice tone="good" announce>
        {result}
      </Notice>
    );
  return (
    <Form form={form} submitLabel="Name the owner">
      <Text>
        Use this when a company’s last owner has left. An owner can delete the company, so first make sure that the
        person speaks for it. The present owners are told by e-mail.
      </Text>
      <TextField
        name="email"
        label="E-mail address"
        description="A member becomes an owner at once. Anyone else gets an invitation"
        inputMode="email"
        required
      />
    </Form>
  );
}

function resetButton(member: Member): ReactNode {
  return (
    member.hasAuthenticator && (
      <ConfirmButton
        label="Reset factor"
        aria-label={`Reset factor of ${fullName(member)}`}
        size="compact-sm"
        title={`Reset the second factor of ${fullName(member)}?`}
        consequence="Make sure that it is really this person who asks. The person is signed out, and the password is then enough to sign in or to set up a new app."
        action={() => api(teamAdminRoutes.resetSecondFactor, { params: { id: member.id } })}
      />
    )
  );
}

function People({ supplierId }: Props): ReactNode {
  return (
    <Panel
      title="People"
      actions={
        <DialogButton label="Name a new owner" title="Name a new owner">
          {() => <OwnerForm supplierId={supplierId} />}
        </DialogButton>
      }
    >
      <Loaded query={useApi(teamAdminRoutes.list, { params: { id: supplierId } })}>
        {({ members, invitations }) => (
          <>
            <MemberTable
              members={members}
              actions={members.some(({ hasAuthenticator }) => hasAuthenticator) ? resetButton : undefined}
            />
            {invitations.map(({ id, email, role, expired }) => (
              <Text key={id} size="sm" c="dimmed">
                {email} is invited as {describeRole(role)}.{expired && ' The invitation has expired.'}
              </Text>
            ))}
          </>
        )}
      </Loaded>
    </Panel>
  );
}

/** A supplier's people, for an administrator. */
export function SupplierTeam(props: Props): ReactNode {
  return useIsAdmin() && <People {...props} />;
}
