import { Menu } from '@mantine/core';
import { IconUser } from '@tabler/icons-react';
import { Link, Outlet } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { accountRoutes } from '../../contract/accounts.ts';
import { supplierSession } from '../api/session.ts';
import { useActiveCountry } from '../features/accounts/use-profile.ts';
import { ConditionReminder } from '../features/conditions/ConditionReminder.tsx';
import { AccountMenu } from './AccountMenu.tsx';
import { Footer, Frame, Main } from './Frame.tsx';
import classes from './shell.module.css';
import { useSignInGuard } from './use-sign-in-guard.ts';

const NAVIGATION = {
  '/portal': 'Home',
  '/portal/testing': 'Test & Fix',
};

function PortalBar({ email, signOut }: { email: string; signOut(): void }): ReactNode {
  return (
    <>
      <nav className={classes.nav} aria-label="Main" data-main>
        {Object.entries(NAVIGATION).map(([to, label]) => (
          <Link
            key={to}
            to={to}
            className={classes.topLink}
            activeOptions={{ exact: to === '/portal', includeSearch: false }}
          >
            {label}
          </Link>
        ))}
      </nav>
      <AccountMenu email={email} caption={useActiveCountry()?.countryName} onSignOut={signOut}>
        <Menu.Item component={Link} to="/portal/profile" leftSection={<IconUser size={16} />}>
          My Profile
        </Menu.Item>
      </AccountMenu>
    </>
  );
}

export function PortalShell(): ReactNode {
  const { session, signOut } = useSignInGuard(supplierSession, '/login', accountRoutes.signOut);
  if (!session) return null;
  return (
    <Frame home="/portal" bar={<PortalBar email={session.email} signOut={signOut} />}>
      <Main>
        <ConditionReminder />
        <Outlet />
      </Main>
      <Footer />
    </Frame>
  );
}
