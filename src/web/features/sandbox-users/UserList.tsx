import { Stack } from '@mantine/core';
import { IconUsers } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { offsetOf, toPage } from '../../../contract/paging.ts';
import { formatDateTime } from '../../../domain/time.ts';
import type { SandboxUser } from '../../api/use-sandbox-users.ts';
import { Captioned } from '../../ui/Captioned.tsx';
import { type Column, DataTable } from '../../ui/DataTable.tsx';
import { Filters, SearchFilter } from '../../ui/filters.tsx';
import { Empty } from '../../ui/Loaded.tsx';
import { ButtonLink, TextLink } from '../../ui/links.tsx';
import { matchesSearch } from '../../ui/matches-search.ts';
import { Pager } from '../../ui/PagedList.tsx';
import { pageNumber, useSearchParams } from '../../ui/search-params.ts';
import { Status } from '../../ui/tones.tsx';
import { UserConditions } from '../conditions/UserConditions.tsx';
import { CertificateValidity, ROLE_LABELS } from '../credentials/UserDetails.tsx';

const PAGE_SIZE = 20;

function State({ user: { locked, passwordExpiresAt } }: { user: SandboxUser }): ReactNode {
  if (locked) return <Status tone="bad">Locked</Status>;
  if (new Date(passwordExpiresAt) < new Date()) return <Status tone="bad">Password expired</Status>;
  return <Status tone="good">Active</Status>;
}

const COLUMNS: Column<SandboxUser>[] = [
  {
    header: 'User',
    cell: ({ name, userId }) => (
      <Captioned caption={<code>{userId}</code>}>
        <TextLink search={{ user: userId }}>{name}</TextLink>
      </Captioned>
    ),
  },
  { header: 'Role', fit: true, cell: ({ role }) => ROLE_LABELS[role] },
  { header: 'State', fit: true, cell: (user) => <State user={user} /> },
  { header: 'Expires', fit: true, cell: ({ expiresAt }) => (expiresAt ? formatDateTime(expiresAt) : 'Never') },
  { header: 'Certificate', fit: true, cell: (user) => <CertificateValidity user={user} /> },
  { header: 'Own conditions', cell: ({ userId }) => <UserConditions userId={userId} /> },
];

export function UserList({ users }: { users: SandboxUser[] }): ReactNode {
  const [{ search = '', page }] = useSearchParams();
  const found = users.filter(({ name, userId, role }) => matchesSearch(search, name, userId, ROLE_LABELS[role]));
  // Users expire by themselves, so the page in the URL may be gone.
  const lastPage = Math.max(1, Math.ceil(found.length / PAGE_SIZE));
  const request = { page: Math.min(pageNumber(page), lastPage), limit: PAGE_SIZE };
  const rows = found.slice(offsetOf(request), offsetOf(request) + PAGE_SIZE);
  return (
    <Stack>
      <Filters>
        <SearchFilter name="search" label="Search" placeholder="Name, user ID or role" />
      </Filters>
      {found.length === 0 ? (
        <Empty
          icon={IconUsers}
          title="No user matches"
          action={
            <ButtonLink variant="default" search={{ search: undefined }}>
              Clear the search
            </ButtonLink>
          }
        />
      ) : (
        <>
          <DataTable label="Sandbox users" wide columns={COLUMNS} rows={rows} rowKey={({ userId }) => userId} />
          <Pager page={toPage(rows, found.length, request)} />
        </>
      )}
    </Stack>
  );
}
