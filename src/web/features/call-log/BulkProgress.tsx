import { Progress, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { formatCount } from '../../../domain/format-count.ts';
import type { LoggedCall } from './logged-call.ts';

export function BulkProgress({
  bulk: { total, processed, failed, hidden, fetched },
}: {
  bulk: NonNullable<LoggedCall['bulk']>;
}): ReactNode {
  if (processed < total) {
    return (
      <>
        <Progress value={(100 * processed) / total} aria-label="Packs processed" my={6} />
        <Text size="xs" c="dimmed">
          {formatCount(processed)} of {formatCount(total)} packs processed
        </Text>
      </>
    );
  }
  return (
    <Text size="xs" c="dimmed">
      {formatCount(total)} packs, {formatCount(failed)} refused
      {hidden ? `, ${formatCount(hidden)} with a hidden answer` : ''}. Result {fetched ? 'fetched' : 'not fetched yet'}.
    </Text>
  );
}
