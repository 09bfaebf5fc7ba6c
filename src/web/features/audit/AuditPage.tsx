import { Box, Stack } from '@mantine/core';
import { IconHistory } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { auditRoutes } from '../../../contract/audit.ts';
import type { RouteAnswer } from '../../../contract/route.ts';
import { formatDateTime } from '../../../domain/time.ts';
import { KEEP_ROWS, useApi } from '../../api/queries.ts';
import { Captioned } from '../../ui/Captioned.tsx';
import { type Column, DataTable } from '../../ui/DataTable.tsx';
import { Filters, PeriodFilter, periodOf, SearchFilter, SelectFilter } from '../../ui/filters.tsx';
import { plainOptions } from '../../ui/form/options.ts';
import { Empty } from '../../ui/Loaded.tsx';
import { ButtonLink, TextLink } from '../../ui/links.tsx';
import { Page } from '../../ui/Page.tsx';
import { PagedList } from '../../ui/PagedList.tsx';
import { pageNumber, useSearchParams } from '../../ui/search-params.ts';
import { describeDetails } from './describe-details.ts';

type Entry = RouteAnswer<typeof auditRoutes.search>['docs'][number];

/** The console page for an entry's subject, keyed by the first part of the action's name. */
const PAGES: Record<string, string> = {
  registration: '/console/registrations',
  baseline: '/console/baselines',
  notice: '/console/notices',
};

/** Without a minimum width, long details in the next column squeeze an address into a few letters for each line. */
function Actor({ actor, actorName }: Entry): ReactNode {
  return (
    <Box miw={{ md: 190 }}>
      <Captioned caption={actorName}>{actor}</Captioned>
    </Box>
  );
}

function Subject({ action, subject, companyName, product, countryName, details }: Entry): ReactNode {
  // The subject of a notice, a news item or a document is an id, so its title is shown instead.
  const { title, ...others } = details;
  const name = companyName ?? (typeof title === 'string' ? title : null);
  const page = name && PAGES[action.split('.')[0] ?? ''];
  const caption = [product, countryName, describeDetails(companyName ? details : others)];
  return (
    <Captioned caption={caption.filter(Boolean).join(' · ')}>
      {page ? <TextLink to={`${page}/${subject}`}>{name}</TextLink> : (name ?? subject)}
    </Captioned>
  );
}

const COLUMNS: Column<Entry>[] = [
  { header: 'Time', fit: true, cell: ({ at }) => formatDateTime(at, { seconds: true }) },
  { header: 'Who', cell: (entry) => <Actor {...entry} /> },
  { header: 'Action', fit: true, cell: ({ action }) => <code>{action}</code> },
  { header: 'Subject', cell: (entry) => <Subject {...entry} /> },
];

export function AuditPage(): ReactNode {
  const [params] = useSearchParams();
  const { search, actor, action } = params;
  const trail = useApi(
    auditRoutes.search,
    { q: { search, actor, action, ...periodOf(params), page: pageNumber(params.page), limit: 25 } },
    KEEP_ROWS,
  );
  const actions = new Set([...(useApi(auditRoutes.actions, {}).data ?? []), ...(action ? [action] : [])]);
  const showAll = (
    <ButtonLink variant="default" to="/console/audit">
      Show all entries
    </ButtonLink>
  );
  return (
    <Page
      title="Audit trail"
      lead="All decisions and staff actions, and suppliers’ submissions and changes. Newest first."
    >
      <Stack className="panel">
        <Filters>
          <SearchFilter name="search" label="Search" placeholder="Company, product or any detail" />
          <SearchFilter name="actor" label="Who" placeholder="Name or e-mail address" />
          <SelectFilter name="action" label="Action" options={plainOptions(actions)} />
          <PeriodFilter />
        </Filters>
        <PagedList query={trail} empty={<Empty icon={IconHistory} title="No entry matches" action={showAll} />}>
          {(rows) => <DataTable label="Audit trail" wide rows={rows} rowKey={({ id }) => id} columns={COLUMNS} />}
        </PagedList>
      </Stack>
    </Page>
  );
}
