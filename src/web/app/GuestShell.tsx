import { Link, Outlet } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { supplierSession, useSession } from '../api/session.ts';
import { Footer } from './Footer.tsx';
import { Frame } from './Frame.tsx';
import { Main } from './Main.tsx';
import { MaintenanceGate } from './MaintenanceGate.tsx';
import classes from './shell.module.css';

export function GuestFrame({ children }: { children: ReactNode }): ReactNode {
  const links = useSession(supplierSession)
    ? { '/portal': 'Go to the portal' }
    : { '/login': 'Sign in', '/register': 'Register' };
  const bar = (
    <nav className={classes.nav} aria-label="Main">
      {Object.entries(links).map(([to, label]) => (
        <Link key={to} to={to} className={classes.topLink}>
          {label}
        </Link>
      ))}
    </nav>
  );
  return (
    <Frame home="/" bar={bar}>
      <Main>{children}</Main>
      <Footer />
    </Frame>
  );
}

export function GuestShell(): ReactNode {
  return (
    <GuestFrame>
      <MaintenanceGate>
        <Outlet />
      </MaintenanceGate>
    </GuestFrame>
  );
}
