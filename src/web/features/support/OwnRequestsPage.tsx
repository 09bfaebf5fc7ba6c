import { Group, Stack, Text } from '@mantine/core';
import { IconLifebuoy } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { fullName } from '../../../contract/company.ts';
import type { RouteAnswer } from '../../../contract/route.ts';
import { supportRoutes } from '../../../contract/support.ts';
import { formatDateTime } from '../../../domain/time.ts';
import { KEEP_ROWS, useApi } from '../../api/queries.ts';
import { type Column, DataTable } from '../../ui/DataTable.tsx';
import { Empty, Loaded } from '../../ui/Loaded.tsx';
import { ButtonLink, TextLink } from '../../ui/links.tsx';
import { Page } from '../../ui/Page.tsx';
import { pageNumber, useSearchParams } from '../../ui/search-params.ts';
import { RequestBadge } from './RequestBadge.tsx';

const PAGE_SIZE = 25;

const COLUMNS: Column<RouteAnswer<typeof supportRoutes.ownRequest>>[] = [
  {
    header: 'Reference',
    fit: true,
    cell: ({ id, reference }) => (
      <TextLink to={`/portal/requests/${id}`}>
        <code>{reference}</code>
      </TextLink>
    ),
  },
  {
    header: 'Request',
    cell: ({ form }) => (
      <>
        <b>{form.reason}</b>, from {fullName(form)}
        <Text size="sm" c="dimmed" lineClamp={2}>
          {form.description}
        </Text>
      </>
    ),
  },
  {
    header: 'Last message',
    fit: true,
    cell: ({ replies, createdAt }) => formatDateTime(replies.at(-1)?.at ?? createdAt),
  },
  { header: 'Status', fit: true, cell: (row) => <RequestBadge {...row} /> },
];

export function OwnRequestsPage(): ReactNode {
  const page = pageNumber(useSearchParams()[0].page);
  const query = useApi(
    supportRoutes.ownRequests,
    { query: { page: String(page), limit: String(PAGE_SIZE) } },
    KEEP_ROWS,
  );
  const turnTo = (number: number, label: string): ReactNode => (
    <ButtonLink variant="default" search={{ page: String(number) }}>
      {label}
    </ButtonLink>
  );
  return (
    <Page
      title="My requests"
      lead="What you and your colleagues have asked support. Open a request to reply, or to attach a file."
      actions={<ButtonLink to="/portal/contact">Ask support</ButtonLink>}
    >
      <Stack className="panel">
        <Loaded query={query}>
          {(rows) => (
            <>
              {rows.length > 0 ? (
                <DataTable label="Support requests" rows={rows} rowKey={({ id }) => id} columns={COLUMNS} />
              ) : (
                <Empty icon={IconLifebuoy} title={page > 1 ? 'There are no older requests' : 'No requests yet'}>
                  A request that was sent without signing in is not listed. Open it with the link in its mail.
                </Empty>
              )}
              {(page > 1 || rows.length === PAGE_SIZE) && (
                <Group>
                  {page > 1 && turnTo(page - 1, 'Newer requests')}
                  {rows.length === PAGE_SIZE && turnTo(page + 1, 'Older requests')}
                </Group>
              )}
            </>
          )}
        </Loaded>
      </Stack>
    </Page>
  );
}
