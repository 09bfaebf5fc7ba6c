import { Box } from '@mantine/core';
import { useLocation } from '@tanstack/react-router';
import { type ReactNode, useEffect, useRef } from 'react';
import { everyPageRoutes } from '../api/every-page-routes.ts';
import { useApi } from '../api/queries.ts';
import { READINESS_INTERVAL } from '../api/timing.ts';
import { Notice } from '../ui/tones.tsx';
import classes from './shell.module.css';

function ReadinessWarning(): ReactNode {
  const { isError } = useApi(
    everyPageRoutes.readiness,
    {},
    { refetchInterval: READINESS_INTERVAL, refetchIntervalInBackground: true, refetchOnWindowFocus: 'always' },
  );
  return (
    isError && (
      <Box className="page-width" py="md">
        <Notice tone="warn" title="Service Unavailable">
          The portal is not answering at the moment. What you have typed stays on this page. Please try again in a
          moment.
        </Notice>
      </Box>
    )
  );
}

export function Main({ children }: { children: ReactNode }): ReactNode {
  const main = useRef<HTMLElement>(null);
  const { pathname } = useLocation();
  const shown = useRef(pathname);
  // A screen reader announces a new page only if the focus moves to it.
  useEffect(() => {
    if (shown.current !== pathname) main.current?.focus({ preventScroll: true });
    shown.current = pathname;
  }, [pathname]);
  return (
    <main id="main" className={classes.main} ref={main} tabIndex={-1}>
      <ReadinessWarning />
      {children}
    </main>
  );
}
