import { Stack, Text, Title } from '@mantine/core';
import type { ReactNode } from 'react';

export function ConditionSection({
  title,
  effect,
  children,
}: {
  title: string;
  effect: string;
  children: ReactNode;
}): ReactNode {
  return (
    <Stack gap="xs">
      <Title order={3}>{title}</Title>
      <Text size="sm">{effect}</Text>
      {children}
    </Stack>
  );
}
