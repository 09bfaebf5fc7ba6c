import { Button, Group, Loader, Stack, Text, ThemeIcon } from '@mantine/core';
import type { Icon } from '@tabler/icons-react';
import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { ErrorText, Notice, Status } from './tones.tsx';

export function Loading(): ReactNode {
  return (
    <Group role="status" justify="center" py="xl" gap="sm" data-loading-state>
      <Loader size="sm" color="var(--accent)" />
      <Text c="dimmed">Loading…</Text>
    </Group>
  );
}

/** Shows the loading and error states of a query. Data that is already shown stays visible if a refetch fails. */
export function Loaded<Data>({
  query,
  minor,
  children,
}: {
  query: UseQueryResult<Data>;
  /** For a small part of a page: an error is shown on a single line. */
  minor?: boolean;
  children: (data: Data) => ReactNode;
}): ReactNode {
  if (query.data !== undefined) return children(query.data);
  if (!query.error) return !minor && <Loading />;
  const retry = (
    <Button variant="default" size="xs" onClick={() => query.refetch()}>
      Try again
    </Button>
  );
  if (minor)
    return (
      <Group role="alert" gap="xs">
        <Status tone="bad">Error while loading data</Status>
        {retry}
      </Group>
    );
  return (
    <Notice tone="bad" title="An error occurred while loading data">
      <Stack align="flex-start" gap="xs">
        <div>
          <ErrorText error={query.error} />
        </div>
        {retry}
      </Stack>
    </Notice>
  );
}

export function Empty({
  icon: IconComponent,
  title,
  action,
  children,
}: {
  icon: Icon;
  title: string;
  action?: ReactNode;
  children?: ReactNode;
}): ReactNode {
  return (
    <Stack align="center" gap={6} py="xl" ta="center">
      <ThemeIcon size={48} radius="xl" bg="var(--info-wash)" c="var(--info)" mb={4}>
        <IconComponent size={24} aria-hidden />
      </ThemeIcon>
      <Text fw={600}>{title}</Text>
      {children && (
        <Text c="dimmed" size="sm" maw={480}>
          {children}
        </Text>
      )}
      {action && (
        <Group mt="xs" justify="center">
          {action}
        </Group>
      )}
    </Stack>
  );
}
