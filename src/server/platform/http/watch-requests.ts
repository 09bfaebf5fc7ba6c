import type { FastifyInstance } from 'fastify';
import { ApiError } from '../../../contract/errors.ts';
import { SECOND } from '../../../domain/time.ts';
import type { Metrics } from '../metrics.ts';
import { PATIENCE, TOO_SLOW, watchPace } from '../network/sending-pace.ts';

export const PATIENCE_FOR_HEADERS = { headersTimeout: PATIENCE, connectionsCheckingInterval: 2 * SECOND };

/** Tells each request its id in the log, holds it to a pace, and measures it. */
export function watchRequests(server: FastifyInstance, metrics: Metrics): void {
  server.addHook('onRequest', async (request, reply) => {
    reply.header('x-request-id', request.id);
    if (!request.headers['content-length'] && !request.headers['transfer-encoding']) return;
    watchPace(request.raw, () => {
      if (reply.raw.headersSent) request.socket.destroy();
      else reply.code(408).header('connection', 'close').send(new ApiError(408, TOO_SLOW).body);
    });
  });
  server.addHook('onResponse', async ({ method, routeOptions }, { statusCode, elapsedTime }) => {
    metrics.portalRequests.observe(
      { method, route: routeOptions.url ?? 'other', status: statusCode },
      elapsedTime / SECOND,
    );
  });
}
