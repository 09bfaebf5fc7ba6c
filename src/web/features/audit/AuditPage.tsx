import { Box, Stack } from '@mantine/core';
import { IconHistory } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { auditRoutes, DETAIL_LABELS } from '../../../contract/audit.ts';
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

type Entry = RouteAnswer<typeof auditRoutes.search>['docs'][number];

/** The console page for an entry's subject, keyed by the first part of the action's name. */
const PAGES: Record<string, string> = { registration: '/console/registrations', baseline: '/console/baselines' };

/** The country is shown by its name, and an internal id tells the reader nothing. */
const LEFT_OUT = ['country', 'staffId'];

function describeValue(name: string, value: unknown): string {
  if (value?.constructor === Object) return `(${describeDetails(value)})`;
  return DETAIL_LABELS[name]?.[String(value)] ?? String(value);
}

function describeDetails(details: object): string {
  return Object.entries(details)
    .filter(([name, value]) => value !== null && String(value) !== '' && !LEFT_OUT.includes(name))
    .map(([name, value]) => `${name}: ${describeValue(name, value)}`)
    .sort()
    .join(' · ');
}

/** Without a minimum width, long details in the next column squeeze an address into a few letters for each line. */
function Actor({ actor, actorName }: Entry): ReactNode {
  return (
    <Box miw={{ md: 190 }}>
      <Captioned caption={actorName}>{actor}</Captioned>
    </Box>
  );
}

function Subject({ action, subject, companyName, product, countryName, details }: Entry): ReactNode {
  const page = companyName && PAGES[action.split('.')[0] ?? ''];
  return (
    <Captioned caption={[product, countryName, describeDetails(details)].filter(Boolean).join(' · ')}>
      {page ? <TextLink to={`${page}/${subject}`}>{companyName}</TextLink> : (companyName ?? subject)}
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
      lead="All decisions, all staff actions, and the changes that suppliers make to their own access. The newest entry is first."
    >
      <Stack className="panel">
        <Filters>
          <SearchFilter name="search" label="Search" placeholder="Company, product, country or any detail" />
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
