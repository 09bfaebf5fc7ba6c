import { Stack } from '@mantine/core';
import type { ReactNode } from 'react';
import { registrationReviewRoutes } from '../../../contract/registration-review.ts';
import type { RouteAnswer } from '../../../contract/route.ts';
import { COUNTRY_STATUS_LABELS } from '../../../contract/vocabulary.ts';
import { formatDateTime } from '../../../domain/time.ts';
import { KEEP_ROWS, useApi } from '../../api/queries.ts';
import { Captioned } from '../../ui/Captioned.tsx';
import type { Column } from '../../ui/DataTable.tsx';
import { Page } from '../../ui/Page.tsx';
import { QueueLink, ReviewQueue, useQueueQuery } from '../../ui/ReviewQueue.tsx';
import { WaitingBadge } from '../conversation/WaitingBadge.tsx';
import { CountryStatus } from './CountryStatus.tsx';
import { describeProducts } from './describe-products.ts';

const STATUSES = { labels: COUNTRY_STATUS_LABELS, waiting: 'PENDING_APPROVAL', hasQuestions: true } as const;

const COLUMNS: Column<RouteAnswer<typeof registrationReviewRoutes.queue>['docs'][number]>[] = [
  {
    header: 'Company',
    cell: (row) => (
      <Captioned caption={describeProducts(row.software)}>
        <b>
          <QueueLink to={`/console/registrations/${row.id}`}>{row.companyName}</QueueLink>
        </b>
      </Captioned>
    ),
  },
  {
    header: 'Contact',
    cell: (row) => <Captioned caption={row.email}>{row.contactName}</Captioned>,
  },
  { header: 'Country', fit: true, cell: (row) => row.countryName },
  { header: 'Applied', fit: true, cell: (row) => formatDateTime(row.appliedAt) },
  {
    header: 'Status',
    fit: true,
    cell: (row) => (
      <Captioned caption={row.deactivatedAt && 'Supplier deactivated'}>
        <Stack gap={4} align="flex-start">
          <CountryStatus status={row.status} />
          <WaitingBadge {...row} />
        </Stack>
      </Captioned>
    ),
  },
];

export function RegistrationQueuePage(): ReactNode {
  const queue = useApi(registrationReviewRoutes.queue, { q: useQueueQuery(STATUSES) }, KEEP_ROWS);
  return (
    <Page
      title="Registrations"
      lead="Suppliers who have applied to your countries. The one that has waited longest is first. Open a registration to review it."
    >
      <ReviewQueue
        label="Registrations"
        query={queue}
        statuses={STATUSES}
        columns={COLUMNS}
        searchHint="Company, person, e-mail or product"
        note="You get a mail when a new registration arrives."
      />
    </Page>
  );
}
