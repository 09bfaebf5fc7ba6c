import { useEffect } from 'react';
import { LIVE_PATH, type ServerMessage, SIGNED_OUT } from '../../contract/live.ts';
import { refetch } from './queries.ts';
import { type SessionStore, useSession } from './session.ts';

const LONGEST_WAIT = 15_000;

/** Keeps the open page current: the server names what changed, and those queries fetch again. */
export function useLiveUpdates(store: SessionStore<{ token: string }>): void {
  const token = useSession(store)?.token;
  useEffect(() => {
    if (!token) return;
    let socket: WebSocket;
    let retry: number | undefined;
    let wait = 500;
    function connect(): void {
      socket = new WebSocket(location.origin.replace(/^http/, 'ws') + LIVE_PATH);
      socket.onopen = () => socket.send(JSON.stringify({ type: 'auth', token }));
      socket.onmessage = ({ data }) => {
        const message: ServerMessage = JSON.parse(data);
        wait = 500;
        // Anything may have changed while there was no connection.
        void refetch(message.type === 'refetch' ? message.topics : undefined);
      };
      socket.onclose = ({ code }) => {
        if (code === SIGNED_OUT) return store.set(null);
        retry = window.setTimeout(connect, wait);
        wait = Math.min(wait * 2, LONGEST_WAIT);
      };
    }
    connect();
    return () => {
      clearTimeout(retry);
      socket.onclose = null;
      socket.close();
    };
  }, [store, token]);
}
