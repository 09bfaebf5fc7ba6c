import { Title } from '@mantine/core';
import type { ReactNode } from 'react';

function takeFocus(title: HTMLElement | null): void {
  title?.focus({ preventScroll: true });
  title?.closest('[data-answers-view]')?.scrollIntoView({ block: 'nearest' });
}

/** Takes the focus when its view appears, because the button that led there has gone. */
export function ViewTitle({ children }: { children: string }): ReactNode {
  return (
    <Title order={5} size="h3" tabIndex={-1} ref={takeFocus} style={{ outline: 'none' }}>
      {children}
    </Title>
  );
}
