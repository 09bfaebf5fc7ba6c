import { useMatch, useRouter } from '@tanstack/react-router';
import { useEffect, useRef } from 'react';
import type { Route } from '../../contract/route.ts';
import { api } from '../api/client.ts';
import { useLiveUpdates } from '../api/live.ts';
import { type SessionStore, useSession } from '../api/session.ts';
import type { TelemetryQueue } from '../api/telemetry.ts';
import { useHasUnsavedInput } from '../ui/unsaved-input.ts';

interface Guard<Session> {
  session: Session | null;
  /** There is no session, but the page stays for its unsaved input until the user has signed in again. */
  isWaiting: boolean;
  signOut(): Promise<void>;
}

/**
 * Redirects a visitor without a session to `loginPath`. After signing in, the visitor returns to the same page, unless
 * they had signed out on purpose.
 */
export function useSignInGuard<Session extends { token: string }>(
  store: SessionStore<Session>,
  loginPath: string,
  signOutRoute: Route,
  queue?: TelemetryQueue,
): Guard<Session> {
  const session = useSession(store);
  const router = useRouter();
  const shell = useMatch({ strict: false, select: ({ routeId }) => routeId });
  const signedOutOnPurpose = useRef(false);
  const isWaiting = useHasUnsavedInput() && !session && !signedOutOnPurpose.current;
  useLiveUpdates(store, queue);
  useEffect(() => {
    const { href, pathname } = router.latestLocation;
    // The shell stays mounted for a moment after the user has left it for a public page.
    if (session || isWaiting || !router.matchRoutes(pathname).some(({ routeId }) => routeId === shell)) return;
    void router.navigate({
      to: loginPath,
      search: signedOutOnPurpose.current ? {} : { destination: href },
      replace: true,
      // A sign-in that has reached its second step keeps that step in the history entry.
      state: true,
      ignoreBlocker: true,
    });
  }, [session, isWaiting, router, loginPath, shell]);
  return {
    session,
    isWaiting,
    async signOut() {
      signedOutOnPurpose.current = true;
      // Sign out in the browser even if the request to the server fails.
      await api(signOutRoute, {} as never).catch(() => {});
      store.set(null);
    },
  };
}
