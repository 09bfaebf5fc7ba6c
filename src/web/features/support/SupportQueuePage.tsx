import { Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import type { RouteAnswer } from '../../../contract/route.ts';
import { isUndelivered, REQUEST_STATUS_LABELS, supportRoutes, URGENCY_LABELS } from '../../../contract/support.ts';
import { formatDateTime } from '../../../domain/time.ts';
import { KEEP_ROWS, useApi } from '../../api/queries.ts';
import type { Column } from '../../ui/DataTable.tsx';
import { Page } from '../../ui/Page.tsx';
import { QueueLink, ReviewQueue, useQueueQuery } from '../../ui/ReviewQueue.tsx';
import { Status } from '../../ui/tones.tsx';
import { RequestBadge } from './RequestBadge.tsx';

const STATUSES = { labels: REQUEST_STATUS_LABELS, waiting: 'OPEN' } as const;

const COLUMNS: Column<RouteAnswer<typeof supportRoutes.queue>['docs'][number]>[] = [
  {
    header: 'Reference',
    fit: true,
    cell: ({ id, reference }) => (
      <QueueLink to={`/console/support/${id}`}>
        <code>{reference}</code>
      </QueueLink>
    ),
  },
  {
    header: 'Request',
    cell: ({ form }) => (
      <>
        <b>{form.reason}</b>, from {form.firstName} {form.lastName}
        <Text size="sm" c="dimmed" lineClamp={2}>
          {form.description}
        </Text>
      </>
    ),
  },
  { header: 'Priority', fit: true, cell: ({ form }) => URGENCY_LABELS[form.priority] },
  { header: 'Received', fit: true, cell: ({ createdAt }) => formatDateTime(createdAt) },
  {
    header: 'Status',
    fit: true,
    cell: (row) => (
      <Stack gap={4} align="flex-start">
        <RequestBadge {...row} />
        {row.status === 'OPEN' && row.replies.at(-1)?.fromSender && <Status tone="info">New reply</Status>}
        {isUndelivered(row.replies.at(-1)?.mail) && <Status tone="bad">Answer not mailed</Status>}
      </Stack>
    ),
  },
];

export function SupportQueuePage(): ReactNode {
  const queue = useApi(supportRoutes.queue, { q: useQueueQuery(STATUSES) }, KEEP_ROWS);
  return (
    <Page title="Support" lead="Messages from the contact form, oldest first. Open a message to answer it.">
      <ReviewQueue
        label="Support requests"
        query={queue}
        statuses={STATUSES}
        columns={COLUMNS}
        searchHint="Reference, name or words"
      />
    </Page>
  );
}
