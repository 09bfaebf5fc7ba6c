import { Stack } from '@mantine/core';
import type { ReactNode } from 'react';
import { SHOWN_STATUS_LABELS, type ShownStatus } from '../../../contract/baseline.ts';
import { baselineReviewRoutes } from '../../../contract/baseline-review.ts';
import type { RouteAnswer } from '../../../contract/route.ts';
import { formatDateTime } from '../../../domain/time.ts';
import { KEEP_ROWS, useApi } from '../../api/queries.ts';
import { Captioned } from '../../ui/Captioned.tsx';
import type { Column } from '../../ui/DataTable.tsx';
import { Page } from '../../ui/Page.tsx';
import { QueueLink, ReviewQueue, useQueueQuery } from '../../ui/ReviewQueue.tsx';
import { WaitingBadge } from '../conversation/WaitingBadge.tsx';
import { CertificationBadge } from './statuses.tsx';

const STATUSES = { labels: SHOWN_STATUS_LABELS, waiting: 'CERTIFICATION_REQUESTED', hasQuestions: true } as const;

const COLUMNS: Column<RouteAnswer<typeof baselineReviewRoutes.queue>['docs'][number]>[] = [
  {
    header: 'Product',
    cell: (row) => (
      <b>
        <QueueLink to={`/console/baselines/${row.id}`}>
          {row.productName} {row.productVersion}
        </QueueLink>
      </b>
    ),
  },
  {
    header: 'Supplier',
    cell: (row) => <Captioned caption={row.email}>{row.companyName}</Captioned>,
  },
  { header: 'Country', fit: true, cell: (row) => row.countryName },
  { header: 'Since', fit: true, cell: (row) => formatDateTime(row.updatedAt) },
  {
    header: 'Status',
    fit: true,
    cell: (row) => (
      <Stack gap={4} align="flex-start">
        <CertificationBadge {...row} />
        <WaitingBadge {...row} />
      </Stack>
    ),
  },
];

export function BaselineQueuePage(): ReactNode {
  const { status, ...q } = useQueueQuery<ShownStatus>(STATUSES);
  const byStatus = status === 'REVOKED' ? { revoked: true } : status && { status, revoked: false };
  const queue = useApi(baselineReviewRoutes.queue, { q: { ...q, ...byStatus } }, KEEP_ROWS);
  return (
    <Page
      title="Baselines"
      lead="Baseline tests in your countries. The test that has waited longest is first. Open a test to review it."
    >
      <ReviewQueue
        label="Baselines"
        query={queue}
        statuses={STATUSES}
        columns={COLUMNS}
        searchHint="Product, company or contact"
        note="You get a mail for each new submission."
      />
    </Page>
  );
}
