import { Stack, Text } from '@mantine/core';
import { IconInbox } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { registrationReviewRoutes } from '../../../contract/registration-review.ts';
import { COUNTRY_STATUS_LABELS, COUNTRY_STATUSES } from '../../../contract/vocabulary.ts';
import { formatDateTime } from '../../../domain/time.ts';
import { KEEP_ROWS, useApi } from '../../api/queries.ts';
import { DataTable } from '../../ui/DataTable.tsx';
import { Filters, SearchFilter, SelectFilter } from '../../ui/filters.tsx';
import { Empty } from '../../ui/Loaded.tsx';
import { ButtonLink, TextLink } from '../../ui/links.tsx';
import { Page } from '../../ui/Page.tsx';
import { PagedList } from '../../ui/PagedList.tsx';
import { oneOf, pageNumber, useSearchParams } from '../../ui/search-params.ts';
import { CountryFilter } from '../site/CountryFilter.tsx';
import { CountryStatus, describeProducts } from './CountryStatus.tsx';

const { PENDING_APPROVAL: WAITING, ...OTHER_STATUSES } = COUNTRY_STATUS_LABELS;

export function QueuePage(): ReactNode {
  const [params, setParams] = useSearchParams();
  const { country, search } = params;
  const status = params.status ? oneOf(COUNTRY_STATUSES, params.status) : 'PENDING_APPROVAL';
  const queue = useApi(
    registrationReviewRoutes.queue,
    { q: { status, country, search, page: pageNumber(params.page), limit: 25 } },
    KEEP_ROWS,
  );

  const showAll = (
    <ButtonLink variant="default" to="/console/registrations" search={{ status: 'all' }}>
      Show all registrations
    </ButtonLink>
  );
  const empty = (
    <Empty
      icon={IconInbox}
      title={params.status || country || search ? 'No registration matches' : 'Nothing waits for review'}
      action={showAll}
    >
      You get a mail when a new one arrives.
    </Empty>
  );
  return (
    <Page title="Registrations" lead="Suppliers who have applied to your countries, oldest first. Open one to decide.">
      <Stack className="panel">
        <Filters>
          <SearchFilter name="search" label="Search" placeholder="Company, person, e-mail or product" />
          <SelectFilter name="status" label="Status" unset={WAITING} options={{ ...OTHER_STATUSES, all: 'All' }} />
          <CountryFilter />
        </Filters>
        <PagedList query={queue} empty={empty} onPage={(page) => setParams({ page })}>
          {(rows) => (
            <DataTable
              label="Registrations"
              rows={rows}
              rowKey={({ id }) => id}
              columns={[
                {
                  header: 'Company',
                  cell: (row) => (
                    <>
                      <b>
                        <TextLink to={`/console/registrations/${row.id}`} search={params}>
                          {row.companyName}
                        </TextLink>
                      </b>
                      <Text size="sm" c="dimmed">
                        {describeProducts(row.software)}
                      </Text>
                    </>
                  ),
                },
                {
                  header: 'Contact',
                  cell: (row) => (
                    <>
                      {row.contactName}
                      <Text size="sm" c="dimmed">
                        {row.email}
                      </Text>
                    </>
                  ),
                },
                { header: 'Country', fit: true, cell: (row) => row.countryName },
                { header: 'Applied', fit: true, cell: (row) => formatDateTime(row.appliedAt) },
                { header: 'Status', fit: true, cell: (row) => <CountryStatus status={row.status} /> },
              ]}
            />
          )}
        </PagedList>
      </Stack>
    </Page>
  );
}
