import {
  type AnyRoute,
  createRootRoute,
  createRoute,
  createRouter,
  lazyRouteComponent as load,
  Outlet,
  type RouteComponent,
  redirect,
} from '@tanstack/react-router';
import { lazy, type ReactNode, Suspense } from 'react';
import { supplierSession } from '../api/session.ts';
import { Loading } from '../ui/Loaded.tsx';
import { parseSearch, stringifySearch } from '../ui/search-params.ts';
import { ErrorPage } from './ErrorPage.tsx';
import { GuestShell } from './GuestShell.tsx';
import { NotFoundPage } from './NotFoundPage.tsx';
import { LandingPage } from './pages/LandingPage.tsx';

const DeveloperPanel = import.meta.env.DEV ? lazy(() => import('./DeveloperPanel.tsx')) : () => null;

function Root(): ReactNode {
  return (
    <>
      <Outlet />
      <Suspense>
        <DeveloperPanel />
      </Suspense>
    </>
  );
}

const root = createRootRoute({ component: Root, notFoundComponent: NotFoundPage });

function shell(id: string, component: RouteComponent, pages: Record<string, RouteComponent>): AnyRoute {
  const parent = createRoute({ getParentRoute: () => root, id, component });
  return parent.addChildren(
    Object.entries(pages).map(([path, page]) => createRoute({ getParentRoute: () => parent, path, component: page })),
  );
}

function forward(path: string, destination: () => string): AnyRoute {
  return createRoute({
    getParentRoute: () => root,
    path,
    beforeLoad() {
      throw redirect({ to: destination(), replace: true });
    },
  });
}

const routeTree = root.addChildren([
  forward('/', () => (supplierSession.get() ? '/portal' : '/login')),
  shell('guest', GuestShell, {
    // The first page that most people open is part of the main script. As many small files it would be larger.
    '/login': LandingPage,
    '/register': load(() => import('../features/registration/RegisterPage.tsx'), 'RegisterPage'),
    '/confirm-registration': load(() => import('../features/registration/ConfirmPage.tsx'), 'ConfirmPage'),
    '/confirm-email': load(() => import('../features/accounts/ConfirmEmailPage.tsx'), 'ConfirmEmailPage'),
    '/password-reset': load(() => import('../features/accounts/PasswordResetPage.tsx'), 'PasswordResetPage'),
    '/accept-invitation': load(() => import('./pages/AcceptInvitationPage.tsx'), 'AcceptInvitationPage'),
    '/authenticator': load(() => import('../features/accounts/AuthenticatorPage.tsx'), 'AuthenticatorPage'),
    '/pki': load(() => import('../features/credentials/PkiPage.tsx'), 'PkiPage'),
    '/scanner-check': load(() => import('../features/scanner/ScannerCheckPage.tsx'), 'ScannerCheckPage'),
    '/toc': load(() => import('../features/site/TermsPage.tsx'), 'TermsPage'),
    '/imprint': load(() => import('../features/site/ImprintPage.tsx'), 'ImprintPage'),
    '/gdpr': load(() => import('../features/site/DataProtectionPage.tsx'), 'DataProtectionPage'),
    '/certified': load(() => import('../features/certificates/CertifiedPage.tsx'), 'CertifiedPage'),
    '/certificates/$id': load(() => import('../features/certificates/CertificatePage.tsx'), 'CertificatePage'),
    '/unsubscribe': load(() => import('../features/newsletter/UnsubscribePage.tsx'), 'UnsubscribePage'),
    '/request': load(() => import('../features/support/LinkedRequestPage.tsx'), 'LinkedRequestPage'),
    '/registration-comments': load(
      () => import('../features/conversation/LinkedConversationPage.tsx'),
      'LinkedConversationPage',
    ),
    '/demo': load(() => import('../features/demo/DemoPage.tsx'), 'DemoPage'),
  }),
  shell(
    'supplier',
    load(() => import('./PortalShell.tsx'), 'PortalShell'),
    {
      '/portal': load(() => import('./pages/HomePage.tsx'), 'HomePage'),
      '/portal/sandbox': load(() => import('./pages/SandboxPage.tsx'), 'SandboxPage'),
      '/portal/profile': load(() => import('./pages/ProfilePage.tsx'), 'ProfilePage'),
      '/portal/company': load(() => import('../features/registration/EditCompanyPage.tsx'), 'EditCompanyPage'),
      '/portal/team': load(() => import('../features/team/TeamPage.tsx'), 'TeamPage'),
      '/portal/activity': load(() => import('../features/activity/ActivityPage.tsx'), 'ActivityPage'),
      '/portal/testing': load(() => import('../features/test-packs/TestingPage.tsx'), 'TestingPage'),
      '/portal/baseline-testing': load(() => import('../features/baseline/BaselinePage.tsx'), 'BaselinePage'),
      '/portal/baseline-protocol': load(() => import('../features/baseline/ProtocolPage.tsx'), 'ProtocolPage'),
      '/portal/products': load(() => import('../features/products/ProductsPage.tsx'), 'ProductsPage'),
      '/portal/product': load(() => import('../features/products/ProductPage.tsx'), 'ProductPage'),
      '/portal/practice-runs': load(() => import('../features/practice-runs/PracticeRunsPage.tsx'), 'PracticeRunsPage'),
      '/portal/practice-runs/$id': load(
        () => import('../features/practice-runs/PracticeRunPage.tsx'),
        'PracticeRunPage',
      ),
      '/portal/documentation': load(() => import('./pages/DocumentationPage.tsx'), 'DocumentationPage'),
      '/portal/nams-documentation': load(() => import('./pages/NamsDocumentationPage.tsx'), 'NamsDocumentationPage'),
      '/portal/faq': load(() => import('../features/articles/FaqPage.tsx'), 'FaqPage'),
      '/portal/tutorials': load(() => import('../features/tutorials/TutorialsPage.tsx'), 'TutorialsPage'),
      '/portal/conversation': load(() => import('../features/conversation/ConversationPage.tsx'), 'ConversationPage'),
      '/portal/notices': load(
        () => import('../features/service-notices/ReceivedNoticesPage.tsx'),
        'ReceivedNoticesPage',
      ),
      '/portal/requests': load(() => import('../features/support/OwnRequestsPage.tsx'), 'OwnRequestsPage'),
      '/portal/requests/$id': load(() => import('../features/support/OwnRequestPage.tsx'), 'OwnRequestPage'),
      '/portal/contact': load(() => import('../features/support/ContactPage.tsx'), 'ContactPage'),
    },
  ),
  shell(
    'console-sign-in',
    load(() => import('./ConsoleSignInShell.tsx'), 'ConsoleSignInShell'),
    {
      '/console/login': load(() => import('../features/staff/StaffSignInPage.tsx'), 'StaffSignInPage'),
      '/console/set-password': load(() => import('../features/staff/SetPasswordPage.tsx'), 'SetPasswordPage'),
      '/console/authenticator': load(
        () => import('../features/staff/NewAuthenticatorPage.tsx'),
        'NewAuthenticatorPage',
      ),
    },
  ),
  shell(
    'staff',
    load(() => import('./ConsoleShell.tsx'), 'ConsoleShell'),
    {
      '/console': load(() => import('../features/overview/OverviewPage.tsx'), 'OverviewPage'),
      '/console/registrations': load(
        () => import('../features/registration/RegistrationQueuePage.tsx'),
        'RegistrationQueuePage',
      ),
      '/console/registrations/$id': load(
        () => import('../features/registration/ApplicationPage.tsx'),
        'ApplicationPage',
      ),
      '/console/baselines': load(() => import('../features/baseline/BaselineQueuePage.tsx'), 'BaselineQueuePage'),
      '/console/baselines/$id': load(() => import('../features/baseline/BaselineReviewPage.tsx'), 'BaselineReviewPage'),
      '/console/requirements': load(() => import('../features/site/RequirementsPage.tsx'), 'RequirementsPage'),
      '/console/baselines/$id/product': load(
        () => import('../features/products/ProductReviewPage.tsx'),
        'ProductReviewPage',
      ),
      '/console/support': load(() => import('../features/support/SupportQueuePage.tsx'), 'SupportQueuePage'),
      '/console/support/$id': load(() => import('../features/support/SupportRequestPage.tsx'), 'SupportRequestPage'),
      '/console/suppliers': load(() => import('../features/suppliers/SuppliersPage.tsx'), 'SuppliersPage'),
      '/console/suppliers/$id': load(() => import('./pages/SupplierPage.tsx'), 'SupplierPage'),
      '/console/notices': load(() => import('../features/service-notices/SentNoticesPage.tsx'), 'SentNoticesPage'),
      '/console/notices/$id': load(() => import('../features/service-notices/SentNoticePage.tsx'), 'SentNoticePage'),
      '/console/news': load(() => import('../features/articles/ArticlesConsolePage.tsx'), 'NewsConsolePage'),
      '/console/faq': load(() => import('../features/articles/ArticlesConsolePage.tsx'), 'FaqConsolePage'),
      '/console/documents': load(() => import('./pages/DocumentsConsolePage.tsx'), 'DocumentsConsolePage'),
      '/console/staff': load(() => import('../features/staff/StaffPage.tsx'), 'StaffPage'),
      '/console/countries': load(() => import('../features/site/CountriesPage.tsx'), 'CountriesPage'),
      '/console/settings': load(() => import('../features/site/SettingsPage.tsx'), 'SettingsPage'),
      '/console/account': load(() => import('../features/staff/AccountPage.tsx'), 'AccountPage'),
      '/console/audit': load(() => import('../features/audit/AuditPage.tsx'), 'AuditPage'),
      '/console/jobs': load(() => import('../features/jobs/JobsPage.tsx'), 'JobsPage'),
    },
  ),
]);

export const router = createRouter({
  routeTree,
  parseSearch,
  stringifySearch,
  notFoundMode: 'root',
  defaultPreload: 'intent',
  defaultPendingComponent: Loading,
  defaultPendingMs: 300,
  defaultPendingMinMs: 0,
  defaultErrorComponent: ErrorPage,
});
