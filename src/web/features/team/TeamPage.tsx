import type { ReactNode } from 'react';
import { describeRole } from '../../../contract/roles.ts';
import { teamRoutes } from '../../../contract/team.ts';
import { api } from '../../api/client.ts';
import { useApi } from '../../api/queries.ts';
import { useMay, useProfile } from '../../api/use-profile.ts';
import { ConfirmButton } from '../../ui/dialogs.tsx';
import { Loaded } from '../../ui/Loaded.tsx';
import { ButtonLink, TextLink } from '../../ui/links.tsx';
import { Page, Panel } from '../../ui/Page.tsx';
import { Invitations, InviteButton } from './Invitations.tsx';
import { MemberActions } from './MemberActions.tsx';
import { type Member, MemberTable, type Team } from './MemberTable.tsx';

function SecondFactorRule({ members, requiresSecondFactor: isRequired }: Team): ReactNode {
  const mayChange = useMay(teamRoutes.requireSecondFactor);
  const needsOwnFirst = !useProfile().data?.hasAuthenticator;
  const without = members.filter(({ hasAuthenticator }) => !hasAuthenticator).length;
  const label = isRequired ? 'Make it optional' : 'Require it';
  const button = (
    <ConfirmButton
      // If a colleague does the same first, the open question closes. It must not turn into its opposite.
      key={label}
      label={label}
      isHarmless
      title={isRequired ? 'Make the second factor optional?' : 'Require a second factor of everyone?'}
      consequence={
        isRequired
          ? 'Everyone keeps the present second factor, but may turn it off.'
          : `People without one (${without} now) are signed out, and set one up at their next sign-in. API tokens keep working.`
      }
      action={() => api(teamRoutes.requireSecondFactor, { body: { required: !isRequired } })}
    />
  );
  return (
    <Panel
      title="Second factor"
      lead={
        <>
          {isRequired
            ? 'Everyone must sign in with an authenticator app.'
            : 'Each person decides whether to use an authenticator app.'}{' '}
          {mayChange && needsOwnFirst && (
            <>
              To require it of everyone, first{' '}
              <TextLink to="/authenticator" search={{ destination: '/portal/team' }}>
                turn on your own
              </TextLink>
              .
            </>
          )}
        </>
      }
      actions={mayChange && !needsOwnFirst && button}
    />
  );
}

function People({ members }: Team): ReactNode {
  const ownId = useProfile().data?.id;
  const owners = members.filter(({ role }) => role === 'OWNER');
  const actions = (member: Member): ReactNode => (
    <MemberActions
      member={member}
      isSelf={member.id === ownId}
      isLastOwner={owners.length === 1 && owners[0] === member}
    />
  );
  const mayChange = useMay(teamRoutes.changeRole);
  return (
    <Panel
      title="People"
      lead={mayChange && 'To hand over the company, make a colleague an owner, and then change your own role.'}
    >
      <MemberTable members={members} ownId={ownId} actions={mayChange ? actions : undefined} />
    </Panel>
  );
}

export function TeamPage(): ReactNode {
  const profile = useProfile().data;
  return (
    <Page
      title="Team"
      lead={
        profile &&
        `At ${profile.companyName}, you are ${describeRole(profile.role)}.${profile.role === 'OWNER' ? '' : ' An owner can invite colleagues and change roles.'}`
      }
      actions={
        <>
          <ButtonLink variant="default" to="/portal/activity">
            See the activity
          </ButtonLink>
          <InviteButton />
        </>
      }
    >
      <Loaded query={useApi(teamRoutes.list, {})}>
        {(team) => (
          <>
            <People {...team} />
            <Invitations {...team} />
            <SecondFactorRule {...team} />
          </>
        )}
      </Loaded>
    </Page>
  );
}
