import { useEffect } from 'react';
import { LIVE_PATH, type ServerMessage, SIGNED_OUT, TELEMETRY_INTERVAL } from '../../contract/live.ts';
import { refetch } from './queries.ts';
import { type SessionStore, useSession } from './session.ts';
import type { TelemetryQueue } from './telemetry.ts';

const MAX_RECONNECT_DELAY = 15_000;

/** Keeps the open page up to date. The server sends the topics that changed, and their queries are refetched. */
export function useLiveUpdates(store: SessionStore, queue?: TelemetryQueue): void {
  const token = useSession(store)?.token;
  useEffect(() => {
    if (!token) return;
    let socket: WebSocket;
    let retry: number | undefined;
    let wait = 500;
    let isReady = false;
    const flush = setInterval(() => {
      const batch = isReady && queue?.nextBatch();
      if (batch) socket.send(JSON.stringify(batch));
    }, TELEMETRY_INTERVAL);
    function connect(): void {
      socket = new WebSocket(location.origin.replace(/^http/, 'ws') + LIVE_PATH);
      socket.onopen = () => socket.send(JSON.stringify({ type: 'auth', token }));
      socket.onmessage = ({ data }) => {
        const message: ServerMessage = JSON.parse(data);
        if (message.type === 'ack') return queue?.acknowledge(message.batch);
        isReady = true;
        wait = 500;
        // Anything may have changed while there was no connection.
        void refetch(message.type === 'refetch' ? message.topics : undefined);
      };
      socket.onclose = ({ code }) => {
        isReady = false;
        if (code === SIGNED_OUT) return store.end();
        retry = window.setTimeout(connect, wait);
        wait = Math.min(wait * 2, MAX_RECONNECT_DELAY);
      };
    }
    connect();
    return () => {
      clearTimeout(retry);
      clearInterval(flush);
      socket.onclose = null;
      socket.close();
    };
  }, [store, token, queue]);
}
