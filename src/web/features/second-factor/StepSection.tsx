import { Stack, Text, Title } from '@mantine/core';
import type { ReactNode } from 'react';
import type { StepFrameProps } from './SignInSteps.tsx';

export function StepSection({ title, lead, children }: StepFrameProps): ReactNode {
  return (
    <Stack>
      <Title order={2}>{title}</Title>
      {lead && <Text c="dimmed">{lead}</Text>}
      {children}
    </Stack>
  );
}
