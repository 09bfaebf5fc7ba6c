import { Box, Group, Text } from '@mantine/core';
import { Link, useLocation } from '@tanstack/react-router';
import { type ReactNode, useEffect, useRef } from 'react';
import { siteRoutes } from '../../contract/site.ts';
import { useApi } from '../api/queries.ts';
import { supplierSession, useSession } from '../api/session.ts';
import { READINESS_INTERVAL } from '../api/timing.ts';
import { PhoneList, SupportEmail } from '../features/site/support-contacts.tsx';
import { TextLink } from '../ui/links.tsx';
import logo from '../ui/logo.svg';
import { Notice } from '../ui/tones.tsx';
import classes from './shell.module.css';

export function Frame({
  home,
  isConsole,
  bar,
  children,
}: {
  home: string;
  isConsole?: boolean;
  bar?: ReactNode;
  children: ReactNode;
}): ReactNode {
  return (
    <div className={classes.frame}>
      <a className={classes.skip} href="#main">
        Skip to content
      </a>
      <header className={classes.header} data-console={isConsole}>
        <div className={`page-width ${classes.bar}`}>
          <Link to={home} className={classes.brand} activeOptions={{ exact: true }}>
            <img src={logo} alt="" width={30} height={30} />
            {isConsole ? (
              <>
                NMVS Portal <small>Console</small>
              </>
            ) : (
              'NMVS Supplier Portal'
            )}
          </Link>
          {bar}
        </div>
      </header>
      {children}
    </div>
  );
}

function ReadinessWarning(): ReactNode {
  const { isError } = useApi(
    siteRoutes.readiness,
    {},
    { refetchInterval: READINESS_INTERVAL, refetchIntervalInBackground: true, refetchOnWindowFocus: 'always' },
  );
  return (
    isError && (
      <Box className="page-width" py="md">
        <Notice tone="warn" title="Service Unavailable">
          The portal is not answering at the moment. What you have typed stays on this page; try again shortly.
        </Notice>
      </Box>
    )
  );
}

export function Main({ children }: { children: ReactNode }): ReactNode {
  const main = useRef<HTMLElement>(null);
  const { pathname } = useLocation();
  const shown = useRef(pathname);
  // A screen reader learns of a new page only if the focus moves there.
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

export function Footer(): ReactNode {
  const isSignedIn = useSession(supplierSession) !== null;
  const isDemo = useApi(siteRoutes.about, {}).data?.demo;
  return (
    <footer className={classes.footer}>
      <div className="page-width">
        <details>
          <summary>Support by phone</summary>
          <Box py="sm">
            <PhoneList />
          </Box>
        </details>
        <Group justify="space-between" mt="xs" gap="xs">
          <Group component="nav" aria-label="Legal and support" style={{ rowGap: 8 }}>
            {isSignedIn ? (
              <TextLink to="/portal/contact">Contact support</TextLink>
            ) : (
              <TextLink to="/login" hash="contact">
                Contact support
              </TextLink>
            )}
            <TextLink to="/certified">Certified software</TextLink>
            <TextLink to="/toc">Terms and conditions</TextLink>
            <TextLink to="/gdpr">Data protection</TextLink>
            <TextLink to="/imprint">Imprint</TextLink>
            <SupportEmail />
          </Group>
          {isDemo && (
            <Text size="sm" c="dimmed">
              This is a demo with sample data. <TextLink to="/demo">Open its inbox</TextLink>
            </Text>
          )}
        </Group>
      </div>
    </footer>
  );
}
