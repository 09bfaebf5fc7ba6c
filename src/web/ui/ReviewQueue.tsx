import { Stack } from '@mantine/core';
import { IconInbox } from '@tabler/icons-react';
import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { Colleague } from '../../contract/assignments.ts';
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
  /** An entry of this queue can wait for the supplier's answer. */
  hasQuestions?: true;
}

interface QueueQuery<Status> {
  status?: Status;
  waitingFor?: 'REVIEWER' | 'SUPPLIER';
  mine?: boolean;
  country?: string;
  search?: string;
  page: number;
  limit: number;
}

export function useQueueQuery<Status extends string>({
  labels,
  waiting,
  hasQuestions,
}: Statuses<Status>): QueueQuery<Status> {
  const [{ status, assigned, country, search, page }] = useSearchParams();
  const filters = { mine: assigned === 'me' || undefined, country, search, page: pageNumber(page), limit: 25 };
  if (hasQuestions && (!status || status === 'asked'))
    return { ...filters, status: waiting, waitingFor: status ? 'SUPPLIER' : 'REVIEWER' };
  return { ...filters, status: status ? oneOf(Object.keys(labels) as Status[], status) : waiting };
}

/** Links to an entry or back to its list. It keeps the filters, so that the reviewer returns to the same list. */
export function QueueLink({ to, children }: { to: string; children: ReactNode }): ReactNode {
  const [{ status, assigned, stage, show, country, search, page }] = useSearchParams();
  return (
    <TextLink to={to} search={{ status, assigned, stage, show, country, search, page }}>
      {children}
    </TextLink>
  );
}

interface Props<Row> {
  label: string;
  query: UseQueryResult<Page<Row>>;
  statuses: Statuses<string>;
  columns: Column<Row>[];
  /** Tells the user which fields are searched. */
  searchHint: string;
  /** Shown in an empty queue. */
  note?: string;
}

/** Lists the entries that wait for review in the reviewer's countries. */
export function ReviewQueue<Row extends { id: string; assignee: Colleague | null }>(props: Props<Row>): ReactNode {
  const { label, query, statuses, columns, searchHint, note } = props;
  const [{ status, assigned, country, search }] = useSearchParams();
  const countries = countryOptions(useApi(siteRoutes.allCountries, {}).data);
  const { [statuses.waiting]: waiting, ...others } = statuses.labels;
  // What a reviewer looks for often has another status, or waits for the supplier.
  const showAll =
    (search || assigned) && status !== 'all' ? (
      <ButtonLink variant="default" search={{ status: 'all', page: undefined }}>
        Look in every status
      </ButtonLink>
    ) : (
      <ButtonLink variant="default" to="." search={{ status: 'all' }}>
        Show all {label.toLowerCase()}
      </ButtonLink>
    );
  const empty = (
    <Empty
      icon={IconInbox}
      title={status || assigned || country || search ? 'Nothing matches' : 'Nothing is waiting'}
      action={showAll}
    >
      {note}
    </Empty>
  );
  return (
    <Stack className="panel">
      <Filters>
        <SearchFilter name="search" label="Search" placeholder={searchHint} />
        <SelectFilter
          name="status"
          label="Status"
          unset={waiting}
          options={{ ...(statuses.hasQuestions && { asked: 'Waiting for the supplier' }), ...others, all: 'All' }}
        />
        <SelectFilter name="assigned" label="Assigned" options={{ me: 'Mine' }} />
        <SelectFilter name="country" label="Country" options={countries} />
      </Filters>
      <PagedList query={query} empty={empty}>
        {(rows) => (
          <DataTable
            label={label}
            rows={rows}
            wide
            rowKey={({ id }) => id}
            columns={[...columns, { header: 'Assigned to', cell: ({ assignee }) => assignee?.name ?? '–' }]}
          />
        )}
      </PagedList>
    </Stack>
  );
}
