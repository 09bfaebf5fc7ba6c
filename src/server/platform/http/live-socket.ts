import type { FastifyInstance, FastifyRequest } from 'fastify';
import type { WebSocket } from 'ws';
import { z } from 'zod';
import { ApiError } from '../../../contract/errors.ts';
import {
  type ClientMessage,
  LIVE_PATH,
  type ServerMessage,
  SIGNED_OUT,
  TELEMETRY_INTERVAL,
  TELEMETRY_KINDS,
  TELEMETRY_QUEUE_LENGTH,
  type TelemetryEvent,
} from '../../../contract/live.ts';
import { SECOND } from '../../../domain/time.ts';
import type { Audience } from '../live.ts';
import type { Platform } from '../platform.ts';

interface Listener {
  audience: Audience;
  /** Staff's use of the console is not recorded. */
  record?(events: TelemetryEvent[]): Promise<void>;
}

/** Finds the owner of a token. This does not count as activity, so an open page does not keep a sign-in alive. */
export type FindListener = (token: string) => Promise<Listener | undefined>;

const SIGN_IN_WITHIN = 10 * SECOND;
const RECHECK_INTERVAL = 30 * SECOND;
/** Less than the pages' own interval, since the network may bring two batches closer together. */
const SHORTEST_TELEMETRY_GAP = TELEMETRY_INTERVAL / 2;
const POLICY_VIOLATION = 1008;
const TRY_AGAIN = 1013;

const clientMessage: z.ZodType<ClientMessage> = z.discriminatedUnion('type', [
  // The token comes as a message, because a URL would end up in proxies' logs.
  z.object({ type: z.literal('auth'), token: z.string() }),
  z.object({
    type: z.literal('telemetry'),
    batch: z.int(),
    events: z
      .array(z.object({ kind: z.enum(TELEMETRY_KINDS), name: z.string().max(200) }))
      .min(1)
      .max(TELEMETRY_QUEUE_LENGTH),
  }),
]);

function assertSameOrigin({ headers, host }: FastifyRequest, publicUrl: string): void {
  const { origin } = headers;
  if (origin === undefined || [publicUrl, `http://${host}`, `https://${host}`].includes(origin)) return;
  throw new ApiError(403, 'The live socket answers only the portal’s own pages.');
}

function parse(text: string): ClientMessage | undefined {
  try {
    return clientMessage.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}

function serveSocket(socket: WebSocket, { live, log, clock }: Platform, findListener: FindListener): void {
  const send = (message: ServerMessage): void => socket.send(JSON.stringify(message));
  let token: string | undefined;
  let listener: Listener | undefined;
  let unsubscribe: (() => void) | undefined;
  let lastBatchAt = 0;

  async function check(): Promise<void> {
    listener = token ? await findListener(token) : undefined;
    if (!listener) return socket.close(SIGNED_OUT);
    if (socket.readyState !== socket.OPEN) return;
    // Also keeps proxies from closing a quiet connection.
    if (unsubscribe) return socket.ping();
    unsubscribe = live.subscribe(listener.audience, (topics) => {
      // A change to the team may have ended this sign-in.
      if (!topics.includes('team')) return send({ type: 'refetch', topics });
      check().then(() => listener && send({ type: 'refetch', topics }), giveUp);
    });
    send({ type: 'ready' });
  }

  async function receive(message: ClientMessage | undefined): Promise<void> {
    if (message?.type === 'auth' && token === undefined) {
      token = message.token;
      return check();
    }
    if (message?.type !== 'telemetry' || !listener?.record) return socket.close(POLICY_VIOLATION);
    // A batch that comes too soon gets no ack, and so is sent again.
    if (Math.abs(clock().getTime() - lastBatchAt) < SHORTEST_TELEMETRY_GAP) return;
    lastBatchAt = clock().getTime();
    await listener.record(message.events);
    send({ type: 'ack', batch: message.batch });
  }

  function giveUp(err: unknown): void {
    log.warn({ err }, 'A live socket could not be served');
    socket.close(TRY_AGAIN);
  }

  const deadline = setTimeout(() => token ?? socket.close(POLICY_VIOLATION), SIGN_IN_WITHIN);
  const interval = setInterval(() => check().catch(giveUp), RECHECK_INTERVAL);
  socket.on('message', (data) => receive(parse(String(data))).catch(giveUp));
  socket.on('close', () => {
    clearTimeout(deadline);
    clearInterval(interval);
    unsubscribe?.();
  });
}

export function registerLiveSocket(server: FastifyInstance, platform: Platform, findListener: FindListener): void {
  const onRequest = async (request: FastifyRequest): Promise<void> =>
    assertSameOrigin(request, platform.config.publicUrl);
  server.get(LIVE_PATH, { websocket: true, onRequest, schema: { hide: true } }, (socket) =>
    serveSocket(socket, platform, findListener),
  );
  // A page that reconnects fetches everything again.
  platform.events.on('gap', () => {
    for (const socket of server.websocketServer.clients) socket.close(TRY_AGAIN);
  });
}
