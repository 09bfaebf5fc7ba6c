import { Stack, Text } from '@mantine/core';
import { IconInbox } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { baselineReviewRoutes } from '../../../contract/baseline-review.ts';
import { CERTIFICATION_STATUS_LABELS, CERTIFICATION_STATUSES } from '../../../contract/vocabulary.ts';
import { formatDateTime } from '../../../domain/time.ts';
import { KEEP_ROWS, useApi } from '../../api/queries.ts';
import { DataTable } from '../../ui/DataTable.tsx';
import { Filters, SelectFilter } from '../../ui/filters.tsx';
import { Empty } from '../../ui/Loaded.tsx';
import { ButtonLink, TextLink } from '../../ui/links.tsx';
import { Page } from '../../ui/Page.tsx';
import { PagedList } from '../../ui/PagedList.tsx';
import { oneOf, pageNumber, useSearchParams } from '../../ui/search-params.ts';
import { CountryFilter } from '../site/CountryFilter.tsx';
import { CertificationBadge } from './statuses.tsx';

const { CERTIFICATION_REQUESTED: WAITING, ...OTHER_STATUSES } = CERTIFICATION_STATUS_LABELS;

export function BaselineQueuePage(): ReactNode {
  const [params, setParams] = useSearchParams();
  const status = params.status ? oneOf(CERTIFICATION_STATUSES, params.status) : 'CERTIFICATION_REQUESTED';
  const queue = useApi(
    baselineReviewRoutes.queue,
    { q: { status, country: params.country, page: pageNumber(params.page), limit: 25 } },
    KEEP_ROWS,
  );
  const showAll = (
    <ButtonLink variant="default" to="/console/baselines" search={{ status: 'all' }}>
      Show all baselines
    </ButtonLink>
  );
  return (
    <Page title="Baselines" lead="Baseline tests in your countries, longest waiting first. Open one to decide.">
      <Stack className="panel">
        <Filters>
          <SelectFilter name="status" label="Status" unset={WAITING} options={{ ...OTHER_STATUSES, all: 'All' }} />
          <CountryFilter />
        </Filters>
        <PagedList
          query={queue}
          onPage={(page) => setParams({ page })}
          empty={
            <Empty icon={IconInbox} title="No baseline here" action={showAll}>
              You get a mail with each submission.
            </Empty>
          }
        >
          {(rows) => (
            <DataTable
              label="Baselines"
              rows={rows}
              rowKey={({ id }) => id}
              columns={[
                {
                  header: 'Product',
                  cell: (row) => (
                    <b>
                      <TextLink to={`/console/baselines/${row.id}`}>
                        {row.productName} {row.productVersion}
                      </TextLink>
                    </b>
                  ),
                },
                {
                  header: 'Supplier',
                  cell: (row) => (
                    <>
                      {row.companyName}
                      <Text size="sm" c="dimmed">
                        {row.email}
                      </Text>
                    </>
                  ),
                },
                { header: 'Country', fit: true, cell: (row) => row.countryName },
                { header: 'Since', fit: true, cell: (row) => formatDateTime(row.updatedAt) },
                { header: 'Status', fit: true, cell: (row) => <CertificationBadge {...row} /> },
              ]}
            />
          )}
        </PagedList>
      </Stack>
    </Page>
  );
}
