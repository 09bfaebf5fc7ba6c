import { Progress, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import type { LoggedCall } from './cells.tsx';

export function BulkProgress({
  bulk: { total, processed, failed, fetched },
}: {
  bulk: NonNullable<LoggedCall['bulk']>;
}): ReactNode {
  const count = (number: number): string => number.toLocaleString('en');
  if (processed < total) {
    return (
      <>
        <Progress value={(100 * processed) / total} aria-label="Packs processed" my={6} />
        <Text size="xs" c="dimmed">
          {count(processed)} of {count(total)} packs processed
        </Text>
      </>
    );
  }
  return (
    <Text size="xs" c="dimmed">
      {count(total)} packs, {count(failed)} refused. Result {fetched ? 'fetched' : 'not fetched yet'}.
    </Text>
  );
}
