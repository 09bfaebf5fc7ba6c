import { Box, Menu } from '@mantine/core';
import {
  type Icon,
  IconAlertTriangle,
  IconCertificate,
  IconChartBar,
  IconClipboardList,
  IconFiles,
  IconHelp,
  IconHistory,
  IconLifebuoy,
  IconNews,
  IconSettings,
  IconUser,
  IconUsers,
  IconWorld,
} from '@tabler/icons-react';
import { Link, Outlet } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { staffRoutes } from '../../contract/staff.ts';
import { useApi } from '../api/queries.ts';
import { staffSession } from '../api/session.ts';
import { Notice } from '../ui/tones.tsx';
import { AccountMenu } from './AccountMenu.tsx';
import { Frame } from './Frame.tsx';
import { Main } from './Main.tsx';
import classes from './shell.module.css';
import { useSignInGuard } from './use-sign-in-guard.ts';

const NAVIGATION: { to: string; label: string; icon: Icon; adminOnly?: true }[] = [
  { to: '/console', label: 'Overview', icon: IconChartBar },
  { to: '/console/registrations', label: 'Registrations', icon: IconClipboardList },
  { to: '/console/baselines', label: 'Baselines', icon: IconCertificate },
  { to: '/console/support', label: 'Support', icon: IconLifebuoy },
  { to: '/console/news', label: 'News', icon: IconNews, adminOnly: true },
  { to: '/console/faq', label: 'FAQ', icon: IconHelp, adminOnly: true },
  { to: '/console/documents', label: 'Documents', icon: IconFiles, adminOnly: true },
  { to: '/console/staff', label: 'Staff', icon: IconUsers, adminOnly: true },
  { to: '/console/countries', label: 'Countries', icon: IconWorld, adminOnly: true },
  { to: '/console/settings', label: 'Settings', icon: IconSettings, adminOnly: true },
  { to: '/console/audit', label: 'Audit trail', icon: IconHistory, adminOnly: true },
  { to: '/console/jobs', label: 'Failed jobs', icon: IconAlertTriangle, adminOnly: true },
];

function SignedInConsole({ email, signOut }: { email: string; signOut(): void }): ReactNode {
  const me = useApi(staffRoutes.me, {}).data;
  const menu = (
    <AccountMenu email={email} caption={me?.name} onSignOut={signOut}>
      <Menu.Item component={Link} to="/console/account" leftSection={<IconUser size={16} />}>
        My account
      </Menu.Item>
    </AccountMenu>
  );
  return (
    <Frame home="/console" isConsole bar={menu}>
      <div className={classes.console}>
        <nav className={classes.side} aria-label="Console">
          {NAVIGATION.filter(({ adminOnly }) => !adminOnly || me?.role === 'ADMIN').map(
            ({ to, label, icon: IconComponent }) => (
              <Link
                key={to}
                to={to}
                className={classes.sideLink}
                activeOptions={{ exact: to === '/console', includeSearch: false }}
              >
                <IconComponent size={18} aria-hidden />
                {label}
              </Link>
            ),
          )}
        </nav>
        <Main>
          {me?.proxyProblem && (
            <Box className="page-width" pt="md">
              <Notice tone="bad" title="The proxy is not set up correctly">
                {me.proxyProblem}
              </Notice>
            </Box>
          )}
          <Outlet />
        </Main>
      </div>
    </Frame>
  );
}

export function ConsoleShell(): ReactNode {
  const { session, signOut } = useSignInGuard(staffSession, '/console/login', staffRoutes.signOut);
  return session && <SignedInConsole email={session.email} signOut={signOut} />;
}
