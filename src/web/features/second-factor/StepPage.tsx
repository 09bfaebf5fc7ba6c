import { Stack } from '@mantine/core';
import type { ReactNode } from 'react';
import { Page } from '../../ui/Page.tsx';
import type { StepFrameProps } from './SignInSteps.tsx';

export function StepPage({ children, ...heading }: StepFrameProps): ReactNode {
  return (
    <Page width="narrow" {...heading}>
      <Stack className="panel">{children}</Stack>
    </Page>
  );
}
