import { Group } from '@mantine/core';
import type { ReactNode } from 'react';
import type { RouteAnswer } from '../../../contract/route.ts';
import { siteRoutes } from '../../../contract/site.ts';
import { staffDetails, staffRoutes } from '../../../contract/staff.ts';
import { STAFF_ROLE_LABELS } from '../../../contract/vocabulary.ts';
import { formatDateTime } from '../../../domain/time.ts';
import { api } from '../../api/client.ts';
import { useApi } from '../../api/queries.ts';
import { Captioned } from '../../ui/Captioned.tsx';
import { DataTable } from '../../ui/DataTable.tsx';
import { ConfirmButton, DialogButton } from '../../ui/dialogs.tsx';
import { CheckboxesField, RadioField } from '../../ui/form/choice-fields.tsx';
import { FieldRow } from '../../ui/form/FieldRow.tsx';
import { Form } from '../../ui/form/Form.tsx';
import { countryOptions } from '../../ui/form/options.ts';
import { TextField } from '../../ui/form/text-fields.tsx';
import { useApiForm } from '../../ui/form/use-api-form.ts';
import { Loaded } from '../../ui/Loaded.tsx';
import { Page } from '../../ui/Page.tsx';
import { Status } from '../../ui/tones.tsx';

type Member = RouteAnswer<typeof staffRoutes.list>[number];

function MemberForm({ member, onDone }: { member?: Member; onDone(): void }): ReactNode {
  const countries = countryOptions(useApi(siteRoutes.allCountries, {}).data);
  const form = useApiForm({
    schema: staffDetails,
    defaults: {
      email: member?.email ?? '',
      name: member?.name ?? '',
      title: member?.title ?? '',
      role: member?.role ?? 'REVIEWER',
      countries: member?.countries ?? [],
      editsRequirementsOf: member?.editsRequirementsOf ?? [],
    },
    revision: member?.revision,
    submit(details, revision) {
      // The box of a country that was just removed is no longer shown.
      const editsRequirementsOf = details.editsRequirementsOf?.filter((code) => details.countries?.includes(code));
      const body = { ...details, editsRequirementsOf };
      return member
        ? api(staffRoutes.update, { params: { id: member.id }, body: { ...body, revision } })
        : api(staffRoutes.add, { body });
    },
    onDone,
  });
  const isAdmin = form.fields.watch('role') === 'ADMIN';
  const chosen = form.fields.watch('countries');
  const ownCountries = countries.filter(({ value }) => chosen?.includes(value));
  return (
    <Form form={form} submitLabel={member ? 'Save' : 'Mail the invitation'}>
      <TextField name="email" label="E-mail address" inputMode="email" required />
      <FieldRow>
        <TextField name="name" label="Name" required />
        <TextField name="title" label="Job title" />
      </FieldRow>
      <RadioField name="role" label="Role" options={STAFF_ROLE_LABELS} required />
      <CheckboxesField
        name="countries"
        label="Countries"
        description={
          isAdmin
            ? 'An administrator can review every country, and gets mail about the countries chosen here'
            : undefined
        }
        options={countries}
        required={!isAdmin}
      />
      {!isAdmin && ownCountries.length > 0 && (
        <CheckboxesField
          name="editsRequirementsOf"
          label="May edit"
          description="The required checks, the accepted interface versions and the country’s own questions"
          options={ownCountries.map(({ value, label }) => ({ value, label: `Requirements of ${label}` }))}
        />
      )}
    </Form>
  );
}

function Actions({ member }: { member: Member }): ReactNode {
  const { name, email, disabled, invited, hasAuthenticator } = member;
  const awaitsPassword = invited && !disabled;
  const params = { id: member.id };
  return (
    <Group gap={6} w="max-content" maw="100%">
      <DialogButton label="Edit" aria-label={`Edit ${name}`} title={name} size="compact-sm" width="lg">
        {(close) => <MemberForm member={member} onDone={close} />}
      </DialogButton>
      {awaitsPassword && (
        <ConfirmButton
          label="Resend"
          isHarmless
          aria-label={`Resend the invitation of ${name}`}
          title={`Resend the invitation of ${name}?`}
          size="compact-sm"
          consequence={`A new link is mailed to ${email}, and is valid for 3 days. The earlier link stops working.`}
          action={() => api(staffRoutes.resendInvitation, { params })}
        />
      )}
      {hasAuthenticator && !awaitsPassword && (
        <ConfirmButton
          label="Reset password"
          aria-label={`Reset password of ${name}`}
          title={`Reset the password of ${name}?`}
          size="compact-sm"
          consequence="The password stops working, the account is enabled, and a link to choose a new password is mailed. The authenticator app and the recovery codes still work."
          action={() => api(staffRoutes.resetPassword, { params })}
        />
      )}
      {(hasAuthenticator || !awaitsPassword) && (
        <ConfirmButton
          label="Reset"
          aria-label={`Reset ${name}`}
          title={`Reset ${name}?`}
          size="compact-sm"
          consequence="The password, the authenticator app and the recovery codes stop working. The account is enabled, and a link to set it up again is mailed. Anyone who opens that link gets access to the account, so first check who asked for the reset."
          action={() => api(staffRoutes.reset, { params })}
        />
      )}
      {!disabled && (
        <ConfirmButton
          label="Disable"
          aria-label={`Disable ${name}`}
          title={`Disable ${name}?`}
          size="compact-sm"
          consequence="This person is signed out, and cannot sign in until the account is reset."
          action={() => api(staffRoutes.disable, { params })}
        />
      )}
    </Group>
  );
}

function MemberCountries({ role, countries, editsRequirementsOf: edited }: Member): ReactNode {
  if (role === 'ADMIN') return 'All';
  return (
    <Captioned caption={edited.length > 0 && `Edits the requirements of ${edited.join(', ')}`}>
      {countries.join(', ')}
    </Captioned>
  );
}

function MemberStatus({ disabled, invited, invitationExpired, invitationExpiresAt, lastSignIn }: Member): ReactNode {
  if (disabled) return <Status tone="bad">Disabled</Status>;
  if (invited)
    return (
      <Captioned
        caption={
          invitationExpiresAt &&
          `${invitationExpired ? 'Expired' : 'Valid until'} ${formatDateTime(invitationExpiresAt)}`
        }
      >
        {invitationExpired ? <Status tone="warn">Invitation expired</Status> : <Status tone="idle">Invited</Status>}
      </Captioned>
    );
  return (
    <Captioned caption={lastSignIn ? `Last sign-in ${formatDateTime(lastSignIn)}` : 'Never signed in'}>
      <Status tone="good">Active</Status>
    </Captioned>
  );
}

export function StaffPage(): ReactNode {
  const invite = (
    <DialogButton label="Invite someone" title="Invite a reviewer or administrator" variant="filled" width="lg">
      {(close) => <MemberForm onDone={close} />}
    </DialogButton>
  );
  return (
    <Page
      title="Staff"
      lead="Reviewers decide for their own countries. Administrators review every country and manage the portal."
      actions={invite}
    >
      <div className="panel">
        <Loaded query={useApi(staffRoutes.list, {})}>
          {(members) => (
            <DataTable
              label="Staff"
              wide
              rows={members}
              rowKey={({ id }) => id}
              columns={[
                {
                  header: 'Name',
                  cell: ({ name, email }) => (
                    <Captioned caption={email}>
                      <b>{name}</b>
                    </Captioned>
                  ),
                },
                { header: 'Role', fit: true, cell: ({ role }) => STAFF_ROLE_LABELS[role] },
                { header: 'Countries', cell: (member) => <MemberCountries {...member} /> },
                { header: 'Status', fit: true, cell: (member) => <MemberStatus {...member} /> },
                { header: 'Actions', fit: true, cell: (member) => <Actions member={member} /> },
              ]}
            />
          )}
        </Loaded>
      </div>
    </Page>
  );
}
