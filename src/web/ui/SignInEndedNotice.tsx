import { type ReactNode, useSyncExternalStore } from 'react';
import { type SessionStore, supplierSession } from '../api/session.ts';
import { Notice } from './tones.tsx';

/** Explains why a user who did not sign out sees a sign-in form. */
export function SignInEndedNotice({ store }: { store: SessionStore }): ReactNode {
  return (
    useSyncExternalStore(store.subscribe, store.hasEnded) && (
      <Notice tone="info" title="Your sign-in has ended">
        This happens when you have not used the portal for some hours, after a week, and after a change to your account.
        Sign in again to continue.
        {store === supplierSession && ' If an owner has removed you from the team, your account has been deleted.'}
      </Notice>
    )
  );
}
