import type { FastifyInstance, FastifyRequest } from 'fastify';
import type { WebSocket } from 'ws';
import { z } from 'zod';
import { ApiError } from '../../../contract/errors.ts';
import { LIVE_PATH, type ServerMessage, SIGNED_OUT } from '../../../contract/live.ts';
import { SECOND } from '../../../domain/time.ts';
import type { Audience } from '../live.ts';
import type { Platform } from '../platform.ts';

/** Whose events a token may hear. Asking does not count as activity, so an open page does not keep a sign-in alive. */
export type FindAudience = (token: string) => Promise<Audience | undefined>;

const SIGN_IN_WITHIN = 10 * SECOND;
const RECHECK_INTERVAL = 30 * SECOND;
const POLICY_VIOLATION = 1008;
const TRY_AGAIN = 1013;

// The token comes as a message, because a URL would end up in proxies' logs.
const clientMessage = z.object({ type: z.literal('auth'), token: z.string() });

function assertSameOrigin({ headers, host }: FastifyRequest, publicUrl: string): void {
  const { origin } = headers;
  if (origin === undefined || [publicUrl, `http://${host}`, `https://${host}`].includes(origin)) return;
  throw new ApiError(403, 'The live socket answers only the portal’s own pages.');
}

function serveSocket(socket: WebSocket, { live, log }: Platform, findAudience: FindAudience): void {
  const send = (message: ServerMessage): void => socket.send(JSON.stringify(message));
  let token: string | undefined;
  let unsubscribe: (() => void) | undefined;

  async function check(): Promise<void> {
    const audience = token && (await findAudience(token));
    if (!audience) return socket.close(SIGNED_OUT);
    if (socket.readyState !== socket.OPEN) return;
    // Also keeps proxies from closing a quiet connection.
    if (unsubscribe) return socket.ping();
    unsubscribe = live.subscribe(audience, (topics) => send({ type: 'refetch', topics }));
    send({ type: 'ready' });
  }

  function recheck(): void {
    check().catch((err) => {
      log.warn({ err }, 'A live socket could not be checked');
      socket.close(TRY_AGAIN);
    });
  }

  const deadline = setTimeout(() => token ?? socket.close(POLICY_VIOLATION), SIGN_IN_WITHIN);
  const interval = setInterval(recheck, RECHECK_INTERVAL);
  socket.on('message', (data) => {
    try {
      const message = clientMessage.parse(JSON.parse(String(data)));
      if (token) throw new Error('A socket signs in once.');
      token = message.token;
      recheck();
    } catch {
      socket.close(POLICY_VIOLATION);
    }
  });
  socket.on('close', () => {
    clearTimeout(deadline);
    clearInterval(interval);
    unsubscribe?.();
  });
}

export function registerLiveSocket(server: FastifyInstance, platform: Platform, findAudience: FindAudience): void {
  const onRequest = async (request: FastifyRequest): Promise<void> =>
    assertSameOrigin(request, platform.config.publicUrl);
  server.get(LIVE_PATH, { websocket: true, onRequest, schema: { hide: true } }, (socket) =>
    serveSocket(socket, platform, findAudience),
  );
  // A page that reconnects fetches everything again.
  platform.events.on('gap', () => {
    for (const socket of server.websocketServer.clients) socket.close(TRY_AGAIN);
  });
}
