import { useRouter } from '@tanstack/react-router';
import { useEffect, useRef } from 'react';
import type { Route } from '../../contract/route.ts';
import { api } from '../api/client.ts';
import { useLiveUpdates } from '../api/live.ts';
import { type SessionStore, useSession } from '../api/session.ts';
import type { TelemetryQueue } from '../api/telemetry.ts';

interface Guard<Session> {
  session: Session | null;
  signOut(): Promise<void>;
}

/** Sends a visitor without a sign-in to `loginPath`, to come back afterwards. One who signs out is not brought back. */
export function useSignInGuard<Session extends { token: string }>(
  store: SessionStore<Session>,
  loginPath: string,
  signOutRoute: Route,
  queue?: TelemetryQueue,
): Guard<Session> {
  const session = useSession(store);
  const router = useRouter();
  const leftOnPurpose = useRef(false);
  useLiveUpdates(store, queue);
  useEffect(() => {
    const { href, pathname } = router.latestLocation;
    if (session || pathname === loginPath) return;
    void router.navigate({
      to: loginPath,
      search: leftOnPurpose.current ? {} : { destination: href },
      replace: true,
      ignoreBlocker: true,
    });
  }, [session, router, loginPath]);
  return {
    session,
    async signOut() {
      leftOnPurpose.current = true;
      // Signed out here even if the server cannot be told.
      await api(signOutRoute, {} as never).catch(() => {});
      store.set(null);
    },
  };
}
