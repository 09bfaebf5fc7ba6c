import { useSyncExternalStore } from 'react';
import type { SessionUser } from '../../contract/accounts.ts';

interface AnySession {
  token: string;
}

export interface SessionStore<Session extends AnySession = AnySession> {
  get(): Session | null;
  /** The present session, or else the one that this tab had last. */
  last(): Session | null;
  /** Changes when another account signs in, but not when the same account gets a new token. */
  accountKey(): string;
  set(session: Session | null): void;
  /** Removes a session that the server has ended. */
  end(): void;
  /** Whether the last session was ended by the server, and not by the user. */
  hasEnded(): boolean;
  subscribe(listener: () => void): () => void;
}

function readStored<Session extends AnySession>(key: string): Session | null {
  try {
    const stored = JSON.parse(localStorage.getItem(key) ?? 'null');
    return typeof stored?.token === 'string' ? stored : null;
  } catch {
    return null;
  }
}

/** The session is kept in local storage and synchronised between tabs. */
function createStore<Session extends AnySession>(
  key: string,
  isSameAccount: (a: Session, b: Session) => boolean,
): SessionStore<Session> {
  const endedKey = `${key}-ended`;
  const listeners = new Set<() => void>();
  let current = readStored<Session>(key);
  let last = current;
  let accounts = 0;
  function reload(): void {
    current = readStored<Session>(key);
    if (current && current.token !== last?.token && !(last && isSameAccount(current, last))) accounts++;
    last = current ?? last;
    for (const listener of listeners) listener();
  }
  window.addEventListener('storage', (event) => [key, endedKey, null].includes(event.key) && reload());
  return {
    get: () => current,
    last: () => last,
    accountKey: () => `${key}-${accounts}`,
    set(session) {
      localStorage.removeItem(endedKey);
      if (session) localStorage.setItem(key, JSON.stringify(session));
      else localStorage.removeItem(key);
      reload();
    },
    end() {
      if (!current) return;
      localStorage.setItem(endedKey, 'true');
      localStorage.removeItem(key);
      reload();
    },
    hasEnded: () => localStorage.getItem(endedKey) !== null,
    subscribe(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
  };
}

export const supplierSession = createStore<SessionUser>('swsuser', (a, b) => a.id === b.id || a.email === b.email);
export const staffSession = createStore<{ token: string; email: string }>('swsstaff', (a, b) => a.email === b.email);
export const inboxKey = createStore<{ token: string }>('swsinbox', () => false);

export function useSession<Session extends AnySession>(store: SessionStore<Session>): Session | null {
  return useSyncExternalStore(store.subscribe, store.get);
}
