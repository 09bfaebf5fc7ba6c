import { Stack } from '@mantine/core';
import { IconInbox } from '@tabler/icons-react';
import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { Page } from '../../contract/paging.ts';
import { siteRoutes } from '../../contract/site.ts';
import { useApi } from '../api/queries.ts';
import { type Column, DataTable } from './DataTable.tsx';
import { Filters, SearchFilter, SelectFilter } from './filters.tsx';
import { countryOptions } from './form/options.ts';
import { Empty } from './Loaded.tsx';
import { ButtonLink, TextLink } from './links.tsx';
import { PagedList } from './PagedList.tsx';
import { oneOf, pageNumber, useSearchParams } from './search-params.ts';

interface Statuses<Status extends string> {
  labels: Record<Status, string>;
  /** The status that the queue shows by default. */
  waiting: Status;
}

interface QueueQuery<Status> {
  status?: Status;
  country?: string;
  search?: string;
  page: number;
  limit: number;
}

export function useQueueQuery<Status extends string>({ labels, waiting }: Statuses<Status>): QueueQuery<Status> {
  const [{ status, country, search, page }] = useSearchParams();
  const chosen = status ? oneOf(Object.keys(labels) as Status[], status) : waiting;
  return { status: chosen, country, search, page: pageNumber(page), limit: 25 };
}

/** Links to an entry or back to its queue. It keeps the filters, so that the reviewer returns to the same list. */
export function QueueLink({ to, children }: { to: string; children: ReactNode }): ReactNode {
  const [{ status, country, search, page }] = useSearchParams();
  return (
    <TextLink to={to} search={{ status, country, search, page }}>
      {children}
    </TextLink>
  );
}

interface Props<Row> {
  label: string;
  query: UseQueryResult<Page<Row>>;
  statuses: Statuses<string>;
  columns: Column<Row>[];
  /** Tells the user which fields are searched. Without it, the queue has no search field. */
  searchHint?: string;
  /** Shown in an empty queue. */
  note?: string;
}

/** Lists the entries that wait for review in the reviewer's countries. */
export function ReviewQueue<Row extends { id: string }>(props: Props<Row>): ReactNode {
  const { label, query, statuses, columns, searchHint, note } = props;
  const [{ status, country, search }] = useSearchParams();
  const countries = countryOptions(useApi(siteRoutes.allCountries, {}).data);
  const { [statuses.waiting]: waiting, ...others } = statuses.labels;
  const showAll = (
    <ButtonLink variant="default" to="." search={{ status: 'all' }}>
      Show all {label.toLowerCase()}
    </ButtonLink>
  );
  const empty = (
    <Empty
      icon={IconInbox}
      title={status || country || search ? 'Nothing matches' : 'Nothing is waiting'}
      action={showAll}
    >
      {note}
    </Empty>
  );
  return (
    <Stack className="panel">
      <Filters>
        {searchHint && <SearchFilter name="search" label="Search" placeholder={searchHint} />}
        <SelectFilter name="status" label="Status" unset={waiting} options={{ ...others, all: 'All' }} />
        <SelectFilter name="country" label="Country" options={countries} />
      </Filters>
      <PagedList query={query} empty={empty}>
        {(rows) => <DataTable label={label} rows={rows} rowKey={({ id }) => id} columns={columns} />}
      </PagedList>
    </Stack>
  );
}
