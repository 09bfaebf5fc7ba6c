import { Box, Group, Menu } from '@mantine/core';
import {
  type Icon,
  IconAlertTriangle,
  IconBuildingStore,
  IconCertificate,
  IconChartBar,
  IconClipboardList,
  IconFiles,
  IconHelp,
  IconHistory,
  IconLifebuoy,
  IconListCheck,
  IconNews,
  IconSettings,
  IconSpeakerphone,
  IconUser,
  IconUsers,
  IconWorld,
} from '@tabler/icons-react';
import { Link, Outlet, useMatches } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { staffRoutes } from '../../contract/staff.ts';
import { useApi } from '../api/queries.ts';
import { staffSession } from '../api/session.ts';
import { StaffSignInForm } from '../features/staff/StaffSignInForm.tsx';
import { Loaded } from '../ui/Loaded.tsx';
import { ButtonLink } from '../ui/links.tsx';
import { Page } from '../ui/Page.tsx';
import { Notice } from '../ui/tones.tsx';
import { AccountMenu } from './AccountMenu.tsx';
import { Frame } from './Frame.tsx';
import { Interruptible } from './Interruptible.tsx';
import { Main } from './Main.tsx';
import { SignInAgain } from './SignInAgain.tsx';
import classes from './shell.module.css';
import { useSignInGuard } from './use-sign-in-guard.ts';

const NAVIGATION: { to: string; label: string; icon: Icon; adminOnly?: true }[] = [
  { to: '/console', label: 'Overview', icon: IconChartBar },
  { to: '/console/suppliers', label: 'Suppliers', icon: IconBuildingStore },
  { to: '/console/registrations', label: 'Registrations', icon: IconClipboardList },
  { to: '/console/baselines', label: 'Baselines', icon: IconCertificate },
  { to: '/console/requirements', label: 'Requirements', icon: IconListCheck },
  { to: '/console/support', label: 'Support', icon: IconLifebuoy },
  { to: '/console/notices', label: 'Service notices', icon: IconSpeakerphone },
  { to: '/console/news', label: 'News', icon: IconNews },
  { to: '/console/documents', label: 'Documents', icon: IconFiles },
  { to: '/console/faq', label: 'FAQ', icon: IconHelp, adminOnly: true },
  { to: '/console/staff', label: 'Staff', icon: IconUsers, adminOnly: true },
  { to: '/console/countries', label: 'Countries', icon: IconWorld, adminOnly: true },
  { to: '/console/settings', label: 'Settings', icon: IconSettings, adminOnly: true },
  { to: '/console/audit', label: 'Audit trail', icon: IconHistory, adminOnly: true },
  { to: '/console/jobs', label: 'Failed jobs', icon: IconAlertTriangle, adminOnly: true },
];

function ConsoleNavigation({ isAdmin }: { isAdmin: boolean }): ReactNode {
  return (
    <nav className={classes.side} aria-label="Console">
      {NAVIGATION.filter(({ adminOnly }) => !adminOnly || isAdmin).map(({ to, label, icon: IconComponent }) => (
        <Link
          key={to}
          to={to}
          className={classes.sideLink}
          activeOptions={{ exact: to === '/console', includeSearch: false }}
        >
          <IconComponent size={18} aria-hidden />
          {label}
        </Link>
      ))}
    </nav>
  );
}

function OnlyForAdministrators(): ReactNode {
  return (
    <Page
      width="text"
      title="Only for administrators"
      lead="Your account is a reviewer’s account, so it cannot use this page. If you need it, ask an administrator."
    >
      <Group>
        <ButtonLink to="/console">Go to the overview</ButtonLink>
      </Group>
    </Page>
  );
}

/** The server refuses a reviewer's changes anyway. This keeps a reviewer from filling in a form for nothing. */
function PermittedPage(): ReactNode {
  const me = useApi(staffRoutes.me, {});
  const path = useMatches().at(-1)?.fullPath;
  if (!NAVIGATION.some(({ to, adminOnly }) => adminOnly && to === path)) return <Outlet />;
  return <Loaded query={me}>{({ role }) => (role === 'ADMIN' ? <Outlet /> : <OnlyForAdministrators />)}</Loaded>;
}

function Console({ email, signOut }: { email: string | undefined; signOut(): void }): ReactNode {
  const me = useApi(staffRoutes.me, {}).data;
  const menu = email && (
    <AccountMenu email={me?.email ?? email} caption={me?.name} onSignOut={signOut}>
      <Menu.Item component={Link} to="/console/account" leftSection={<IconUser size={16} />}>
        My account
      </Menu.Item>
    </AccountMenu>
  );
  return (
    <Frame home="/console" isConsole bar={menu}>
      <div className={classes.console}>
        <ConsoleNavigation isAdmin={me?.role === 'ADMIN'} />
        <Main>
          <Interruptible
            interruption={
              !email && (
                <SignInAgain>
                  <StaffSignInForm />
                </SignInAgain>
              )
            }
          >
            {me?.proxyProblem && (
              <Box className="page-width" pt="md">
                <Notice tone="bad" title="The proxy is not set up correctly">
                  {me.proxyProblem}
                </Notice>
              </Box>
            )}
            <PermittedPage />
          </Interruptible>
        </Main>
      </div>
    </Frame>
  );
}

export function ConsoleShell(): ReactNode {
  const { session, isWaiting, signOut } = useSignInGuard(staffSession, '/console/login', staffRoutes.signOut);
  return (session || isWaiting) && <Console key={staffSession.accountKey()} email={session?.email} signOut={signOut} />;
}
