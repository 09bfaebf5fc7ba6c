import type { FastifyInstance } from 'fastify';
import { ApiError } from '../../../contract/errors.ts';
import { SECOND } from '../../../domain/time.ts';
import type { Metrics } from '../metrics.ts';
import { SENDING_TIMEOUT, TOO_SLOW, watchPace } from '../network/sending-pace.ts';

export const HEADER_TIMEOUTS = { headersTimeout: SENDING_TIMEOUT, connectionsCheckingInterval: 2 * SECOND };

/** Sends each request's log ID in a header, ends requests that arrive too slowly, and measures their duration. */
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
