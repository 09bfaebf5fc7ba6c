import { Group, Stack, Text } from '@mantine/core';
import { IconBuildingStore } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { siteRoutes } from '../../../contract/site.ts';
import { ERROR_DAYS, STAGE_LABELS, STAGES, STUCK_DAYS, supplierRoutes } from '../../../contract/suppliers.ts';
import { fetchFile } from '../../api/client.ts';
import { KEEP_ROWS, POLLED, useApi } from '../../api/queries.ts';
import { Captioned } from '../../ui/Captioned.tsx';
import { type Column, DataTable } from '../../ui/DataTable.tsx';
import { Filters, SearchFilter, SelectFilter } from '../../ui/filters.tsx';
import { countryOptions } from '../../ui/form/options.ts';
import { Empty } from '../../ui/Loaded.tsx';
import { ButtonLink } from '../../ui/links.tsx';
import { Page } from '../../ui/Page.tsx';
import { PagedList } from '../../ui/PagedList.tsx';
import { QueueLink } from '../../ui/ReviewQueue.tsx';
import { SaveFileButton } from '../../ui/SaveFileButton.tsx';
import { oneOf, pageNumber, useSearchParams } from '../../ui/search-params.ts';
import { PROGRESS_COLUMNS, type Progress } from './progress-columns.tsx';

const CONCERNS = { stuck: `Stuck for ${STUCK_DAYS} days`, ending: 'Uses a version that is ending' };

const COLUMNS: Column<Progress>[] = [
  {
    header: 'Supplier',
    cell: ({ id, companyName, countryName }) => (
      <Captioned caption={countryName}>
        <b>
          <QueueLink to={`/console/suppliers/${id}`}>{companyName}</QueueLink>
        </b>
      </Captioned>
    ),
  },
  ...PROGRESS_COLUMNS,
];

export function SuppliersPage(): ReactNode {
  const [{ search, country, stage, show, page }] = useSearchParams();
  const when = (concern: string) => (show === concern ? ('true' as const) : undefined);
  const filters = { search, country, stage: oneOf(STAGES, stage), stuck: when('stuck'), ending: when('ending') };
  const query = { ...filters, page: String(pageNumber(page)), limit: '25' };
  const list = useApi(supplierRoutes.list, { query }, { ...KEEP_ROWS, ...POLLED });
  const empty = Object.values(filters).some(Boolean) ? (
    <Empty
      icon={IconBuildingStore}
      title="No supplier matches"
      action={
        <ButtonLink variant="default" to=".">
          Show all suppliers
        </ButtonLink>
      }
    />
  ) : (
    <Empty
      icon={IconBuildingStore}
      title="No suppliers yet"
      action={
        <ButtonLink variant="default" to="/console/registrations">
          Go to registrations
        </ButtonLink>
      }
    >
      A supplier appears here when one of your countries has accepted its registration.
    </Empty>
  );
  return (
    <Page
      title="Suppliers"
      lead="How far each accepted supplier has come in your countries. Open a supplier to see more, or send it a reminder."
    >
      <Stack className="panel">
        <Filters>
          <SearchFilter name="search" label="Search" placeholder="Company, contact or product" />
          <SelectFilter name="show" label="Show" options={CONCERNS} />
          <SelectFilter name="stage" label="Stage" options={STAGE_LABELS} />
          <SelectFilter
            name="country"
            label="Country"
            options={countryOptions(useApi(siteRoutes.allCountries, {}).data)}
          />
        </Filters>
        <PagedList query={list} empty={empty}>
          {(rows) => (
            <DataTable label="Suppliers" wide columns={COLUMNS} rows={rows} rowKey={(row) => row.id + row.country} />
          )}
        </PagedList>
        {Boolean(list.data?.totalDocs) && (
          <Group justify="space-between">
            <Text size="sm" c="dimmed" flex="1 1 320px">
              Progress is a new stage, a newly passed step or a change of a baseline’s status. Errors are those of the
              last {ERROR_DAYS} days, and include failures that a test asks for.
            </Text>
            <SaveFileButton
              name="suppliers.csv"
              load={() => fetchFile(supplierRoutes.list, { query: { ...filters, format: 'csv' } })}
            />
          </Group>
        )}
      </Stack>
    </Page>
  );
}
