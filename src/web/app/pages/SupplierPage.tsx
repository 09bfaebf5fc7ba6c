import { SimpleGrid, Text } from '@mantine/core';
import { useParams } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { fullName } from '../../../contract/company.ts';
import { listProducts } from '../../../contract/company-facts.ts';
import { TEAM_ROLE_LABELS } from '../../../contract/roles.ts';
import type { RouteAnswer } from '../../../contract/route.ts';
import { ERROR_DAYS, supplierRoutes } from '../../../contract/suppliers.ts';
import { formatDate } from '../../../domain/time.ts';
import { POLLED, useApi } from '../../api/queries.ts';
import { CertificationBadge } from '../../features/baseline/statuses.tsx';
import { CountryStatus } from '../../features/registration/CountryStatus.tsx';
import { FailureTable } from '../../features/suppliers/FailureTable.tsx';
import { PROGRESS_COLUMNS, StepsPassed } from '../../features/suppliers/progress-columns.tsx';
import { RequestBadge } from '../../features/support/RequestBadge.tsx';
import { Captioned } from '../../ui/Captioned.tsx';
import { type Column, DataTable } from '../../ui/DataTable.tsx';
import { Loaded } from '../../ui/Loaded.tsx';
import { TextLink } from '../../ui/links.tsx';
import { Page, Panel } from '../../ui/Page.tsx';
import { QueueLink } from '../../ui/ReviewQueue.tsx';
import { Message, Thread } from '../../ui/Thread.tsx';
import { Notice } from '../../ui/tones.tsx';

type Supplier = RouteAnswer<typeof supplierRoutes.one>;

function TablePanel<Row extends { id: string }>({
  title,
  rows,
  columns,
  none,
}: {
  title: string;
  rows: Row[];
  columns: Column<Row>[];
  none?: string;
}): ReactNode {
  return (
    <Panel title={title}>
      {rows.length > 0 ? (
        <DataTable label={title} narrow rows={rows} rowKey={({ id }) => id} columns={columns} />
      ) : (
        <Text size="sm" c="dimmed">
          {none}
        </Text>
      )}
    </Panel>
  );
}

const PEOPLE: Column<Supplier['people'][number] & { id: string }>[] = [
  { header: 'Person', cell: (person) => <Captioned caption={person.email}>{fullName(person)}</Captioned> },
  {
    header: 'Role',
    fit: true,
    cell: ({ role, isContact }) => (
      <Captioned caption={isContact && 'Contact person'}>{TEAM_ROLE_LABELS[role]}</Captioned>
    ),
  },
];

const REGISTRATIONS: Column<Supplier['registrations'][number]>[] = [
  {
    header: 'Country',
    fit: true,
    cell: ({ id, countryName, appliedAt }) => (
      <Captioned caption={formatDate(appliedAt)}>
        <TextLink to={`/console/registrations/${id}`}>{countryName}</TextLink>
      </Captioned>
    ),
  },
  {
    header: 'Products',
    cell: ({ software }) => (
      <Text size="sm" style={{ whiteSpace: 'pre-line' }}>
        {listProducts(software)}
      </Text>
    ),
  },
  { header: 'Status', fit: true, cell: ({ status }) => <CountryStatus status={status} /> },
];

const BASELINES: Column<Supplier['baselines'][number]>[] = [
  {
    header: 'Product',
    cell: ({ id, productName, productVersion, countryName, updatedAt }) => (
      <Captioned caption={`${countryName}, ${formatDate(updatedAt)}`}>
        <TextLink to={`/console/baselines/${id}`}>
          {productName} {productVersion}
        </TextLink>
      </Captioned>
    ),
  },
  { header: 'Steps passed', fit: true, cell: (row) => <StepsPassed {...row} /> },
  { header: 'Status', fit: true, cell: (row) => <CertificationBadge {...row} /> },
];

const REQUESTS: Column<Supplier['requests'][number]>[] = [
  {
    header: 'Request',
    cell: ({ id, reference, reason, createdAt }) => (
      <Captioned caption={`${reason}, ${formatDate(createdAt)}`}>
        <TextLink to={`/console/support/${id}`}>
          <code>{reference}</code>
        </TextLink>
      </Captioned>
    ),
  },
  { header: 'Status', fit: true, cell: (row) => <RequestBadge {...row} /> },
];

function Details({
  deactivatedAt,
  progress,
  people,
  registrations,
  baselines,
  requests,
  causes,
  errors,
  reminders,
}: Supplier): ReactNode {
  const recently = `In the last ${ERROR_DAYS} days`;
  return (
    <>
      {deactivatedAt && <Notice tone="warn">This supplier was deactivated on {formatDate(deactivatedAt)}.</Notice>}
      {progress.length > 0 && (
        <Panel title="Progress">
          <DataTable
            label="Progress"
            wide
            rows={progress}
            rowKey={({ country }) => country}
            columns={[{ header: 'Country', cell: ({ countryName }) => <b>{countryName}</b> }, ...PROGRESS_COLUMNS]}
          />
        </Panel>
      )}
      <SimpleGrid cols={{ base: 1, lg: 2 }} spacing="lg">
        <TablePanel title="People" rows={people.map((person) => ({ ...person, id: person.email }))} columns={PEOPLE} />
        <TablePanel title="Registrations and products" rows={registrations} columns={REGISTRATIONS} />
        <TablePanel
          title="Baselines"
          rows={baselines}
          columns={BASELINES}
          none="It has not started a baseline test in your countries."
        />
        <TablePanel
          title="Support requests"
          rows={requests}
          columns={REQUESTS}
          none="It has sent no request for your countries."
        />
        {progress.length > 0 && (
          <>
            <Panel title="Most common causes" lead={recently}>
              <FailureTable kind="Cause" rows={causes} measure="count" />
            </Panel>
            <Panel title="Most common errors" lead={recently}>
              <FailureTable kind="Return code" rows={errors} measure="count" />
            </Panel>
          </>
        )}
      </SimpleGrid>
      {reminders.length > 0 && (
        <Panel title="Reminders">
          <Thread label="Reminders">
            {reminders.map(({ by, at, countryName, message }) => (
              <Message key={at + countryName} by={`${by}, for ${countryName}`} at={at} text={message} isOwn={false} />
            ))}
          </Thread>
        </Panel>
      )}
    </>
  );
}

export function SupplierPage(): ReactNode {
  const { id } = useParams({ strict: false });
  const query = useApi(supplierRoutes.one, { params: { id } }, POLLED);
  return (
    <Page
      above={<QueueLink to="/console/suppliers">Back to suppliers</QueueLink>}
      title={query.data?.companyName ?? 'Supplier'}
      lead="You see totals and verdicts. You see a call only if the supplier submits it, or attaches it to a request."
    >
      <Loaded query={query}>{(supplier) => <Details {...supplier} />}</Loaded>
    </Page>
  );
}
