import { useSyncExternalStore } from 'react';
import type { SessionUser } from '../../contract/accounts.ts';

export interface SessionStore<Session extends { token: string }> {
  get(): Session | null;
  set(session: Session | null): void;
  subscribe(listener: () => void): () => void;
}

function readStored<Session extends { token: string }>(key: string): Session | null {
  try {
    const stored = JSON.parse(localStorage.getItem(key) ?? 'null');
    return typeof stored?.token === 'string' ? stored : null;
  } catch {
    return null;
  }
}

/** The session is kept in local storage and synchronised between tabs. */
function createStore<Session extends { token: string }>(key: string): SessionStore<Session> {
  const listeners = new Set<() => void>();
  let current = readStored<Session>(key);
  function reload(): void {
    current = readStored<Session>(key);
    for (const listener of listeners) listener();
  }
  window.addEventListener('storage', (event) => (event.key === key || event.key === null) && reload());
  return {
    get: () => current,
    set(session) {
      if (session) localStorage.setItem(key, JSON.stringify(session));
      else localStorage.removeItem(key);
      reload();
    },
    subscribe(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
  };
}

export const supplierSession = createStore<SessionUser>('swsuser');
export const staffSession = createStore<{ token: string; email: string }>('swsstaff');
export const inboxKey = createStore<{ token: string }>('swsinbox');

export function useSession<Session extends { token: string }>(store: SessionStore<Session>): Session | null {
  return useSyncExternalStore(store.subscribe, store.get);
}
