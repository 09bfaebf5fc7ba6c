import { Drawer, type DrawerProps } from '@mantine/core';
import { type ReactNode, useEffect, useState } from 'react';
import { focusMain } from './focus-main.ts';

/** A drawer that is closed by being removed. Mantine gives the focus back only from a drawer that stays mounted. */
export function OpenDrawer(props: Omit<DrawerProps, 'opened'>): ReactNode {
  const [opener] = useState(() => document.activeElement as HTMLElement | null);
  useEffect(
    () => () => {
      if (document.activeElement === document.body) opener?.focus({ preventScroll: true });
      if (document.activeElement === document.body) focusMain();
    },
    [opener],
  );
  return <Drawer opened {...props} />;
}
