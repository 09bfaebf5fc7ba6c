import type { ReactNode } from 'react';
import { fullName } from '../../../contract/company.ts';
import { TEAM_ROLE_LABELS } from '../../../contract/roles.ts';
import type { RouteAnswer } from '../../../contract/route.ts';
import type { teamRoutes } from '../../../contract/team.ts';
import { formatDateTime } from '../../../domain/time.ts';
import { Captioned } from '../../ui/Captioned.tsx';
import { DataTable } from '../../ui/DataTable.tsx';
import { Status } from '../../ui/tones.tsx';

export type Team = RouteAnswer<typeof teamRoutes.list>;
export type Member = Team['members'][number];

interface Props {
  members: Member[];
  ownId?: string;
  actions: ((member: Member) => ReactNode) | undefined;
}

export function MemberTable({ members, ownId, actions }: Props): ReactNode {
  return (
    <DataTable
      label="People"
      wide
      rows={members}
      rowKey={({ id }) => id}
      columns={[
        {
          header: 'Person',
          cell: (member) => (
            <Captioned caption={member.email}>
              <b>{fullName(member)}</b>
              {member.id === ownId && ' (you)'}
            </Captioned>
          ),
        },
        {
          header: 'Role',
          fit: true,
          cell: ({ role, isContact }) => (
            <Captioned caption={isContact && 'Contact person'}>{TEAM_ROLE_LABELS[role]}</Captioned>
          ),
        },
        {
          header: 'Second factor',
          fit: true,
          cell: ({ hasAuthenticator }) =>
            hasAuthenticator ? <Status tone="good">On</Status> : <Status tone="idle">Off</Status>,
        },
        {
          header: 'Last sign-in',
          fit: true,
          cell: ({ lastSignIn }) => (lastSignIn ? formatDateTime(lastSignIn) : 'Never'),
        },
        { header: 'Actions', fit: true, hidden: !actions, cell: (member) => actions?.(member) },
      ]}
    />
  );
}
