import { Link, Outlet, useLocation } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { useEffect } from 'react';
import { accountRoutes } from '../../contract/accounts.ts';
import { supplierSession } from '../api/session.ts';
import { telemetry } from '../api/telemetry.ts';
import { SignInForm } from '../features/accounts/SignInForm.tsx';
import { ConditionReminder } from '../features/conditions/ConditionReminder.tsx';
import { OpenQuestions } from '../features/conversation/OpenQuestions.tsx';
import { OpenNotices } from '../features/service-notices/ReceivedNotice.tsx';
import { Footer } from './Footer.tsx';
import { Frame } from './Frame.tsx';
import { Interruptible } from './Interruptible.tsx';
import { Main } from './Main.tsx';
import { MaintenanceGate } from './MaintenanceGate.tsx';
import { SignInAgain } from './SignInAgain.tsx';
import { SupplierMenu } from './SupplierMenu.tsx';
import classes from './shell.module.css';
import { useSignInGuard } from './use-sign-in-guard.ts';
import { ViewerNote } from './ViewerNote.tsx';

const NAVIGATION = {
  '/portal': 'Home',
  '/portal/documentation': 'Documentation',
  '/portal/testing': 'Test & Fix',
  '/portal/sandbox': 'Sandbox',
  '/portal/baseline-testing': 'Baseline Testing',
  '/portal/faq': 'FAQ',
  '/portal/tutorials': 'Tutorials',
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
      <SupplierMenu email={email} signOut={signOut} />
    </>
  );
}

export function PortalShell(): ReactNode {
  const { session, isWaiting, signOut } = useSignInGuard(supplierSession, '/login', accountRoutes.signOut, telemetry);
  const { pathname } = useLocation();
  useEffect(() => telemetry.add('analytics_event', pathname), [pathname]);
  if (!session && !isWaiting) return null;
  return (
    <Frame
      key={supplierSession.accountKey()}
      home="/portal"
      bar={session && <PortalBar email={session.email} signOut={signOut} />}
    >
      <Main>
        <Interruptible
          interruption={
            isWaiting && (
              <SignInAgain>
                <SignInForm />
              </SignInAgain>
            )
          }
        >
          <MaintenanceGate>
            <ViewerNote />
            <OpenNotices />
            <OpenQuestions />
            <ConditionReminder />
            <Outlet />
          </MaintenanceGate>
        </Interruptible>
      </Main>
      <Footer />
    </Frame>
  );
}
