import { Stack } from '@mantine/core';
import type { ReactNode } from 'react';
import { Page } from '../ui/Page.tsx';

/** Replaces a page whose session has ended while it held unsaved input. */
export function SignInAgain({ children }: { children: ReactNode }): ReactNode {
  return (
    <Page
      width="narrow"
      title="Sign in again"
      lead="What you have typed is kept. Sign in with the same account to get back to it."
    >
      <Stack className="panel">{children}</Stack>
    </Page>
  );
}
