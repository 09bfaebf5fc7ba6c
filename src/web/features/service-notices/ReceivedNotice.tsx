import { Box, Button, Group, Stack, Text } from '@mantine/core';
import { useLocation } from '@tanstack/react-router';
import { lazy, type ReactNode, Suspense } from 'react';
import type { RouteAnswer } from '../../../contract/route.ts';
import { serviceNoticeRoutes } from '../../../contract/service-notices.ts';
import { formatDate, formatDateTime } from '../../../domain/time.ts';
import { useAction, useApi } from '../../api/queries.ts';
import { focusMain } from '../../ui/focus-main.ts';
import { IfAllowed } from '../../ui/IfAllowed.tsx';
import { TextLink } from '../../ui/links.tsx';
import { ErrorNotice, Notice, Status } from '../../ui/tones.tsx';

// Every page of the portal holds this file, and most show no notice.
const Markdown = lazy(async () => ({ default: (await import('../../ui/Markdown.tsx')).Markdown }));

const PATH = '/portal/notices';
const MAX_ABOVE_A_PAGE = 2;
/** A longer text would push every page off the screen, and a viewer cannot acknowledge it. */
const MAX_UNFOLDED_LENGTH = 600;

type Received = RouteAnswer<typeof serviceNoticeRoutes.own>['docs'][number];

export function ReceivedNotice({
  id,
  title,
  content,
  countryName,
  sentAt,
  acknowledgedAt,
  acknowledgedBy,
  folded,
}: Received & { folded?: boolean }): ReactNode {
  const { mutate, isPending, error } = useAction(serviceNoticeRoutes.acknowledge, focusMain);
  const text = (
    <Suspense>
      <Markdown>{content}</Markdown>
    </Suspense>
  );
  return (
    <Notice tone={acknowledgedAt ? 'idle' : 'warn'} title={title}>
      <Stack gap={6} style={{ whiteSpace: 'normal' }}>
        <Text size="xs">
          Service notice for {countryName}, {formatDate(sentAt)}
        </Text>
        {folded ? (
          <details>
            <summary>Read the notice</summary>
            {text}
          </details>
        ) : (
          text
        )}
        <ErrorNotice error={error} />
        <Group>
          {acknowledgedAt ? (
            <Status tone="good">
              Acknowledged by {acknowledgedBy}, {formatDateTime(acknowledgedAt)}
            </Status>
          ) : (
            <IfAllowed route={serviceNoticeRoutes.acknowledge} otherwise="An owner or a developer can acknowledge it.">
              <Button
                variant="default"
                size="compact-sm"
                aria-label={`Acknowledge for my company: ${title}`}
                loading={isPending}
                onClick={() => mutate({ params: { id } })}
              >
                Acknowledge for my company
              </Button>
            </IfAllowed>
          )}
        </Group>
      </Stack>
    </Notice>
  );
}

/** Shown above every page, until someone of the company acknowledges them. */
export function OpenNotices(): ReactNode {
  const open = useApi(serviceNoticeRoutes.own, { query: { open: 'true', limit: String(MAX_ABOVE_A_PAGE) } }).data;
  if (useLocation().pathname === PATH || !open?.totalDocs) return null;
  return (
    <Box component="section" className="page-width" pt="md" aria-label="Service notices">
      <Stack gap="xs">
        {open.docs.map((notice) => (
          <ReceivedNotice key={notice.id} {...notice} folded={notice.content.length > MAX_UNFOLDED_LENGTH} />
        ))}
        {open.hasNextPage && <TextLink to={PATH}>Show all {open.totalDocs} open notices</TextLink>}
      </Stack>
    </Box>
  );
}
