import { sep } from 'node:path';
import fastifyStatic from '@fastify/static';
import type { FastifyInstance } from 'fastify';
import { ApiError } from '../../../contract/errors.ts';
import { shippedPath } from '../shipped/shipped-files.ts';

/** Serves the built pages. Any address that is not a file or an API call gets index.html, and the browser routes it. */
export async function registerPages(server: FastifyInstance): Promise<void> {
  await server.register(fastifyStatic, {
    root: shippedPath('dist/web'),
    cacheControl: false,
    preCompressed: true,
    suppressWarning: true,
    // An asset's name holds a hash of its content.
    setHeaders: (reply, path) =>
      reply.header(
        'cache-control',
        path.includes(`${sep}assets${sep}`) ? 'public, max-age=31536000, immutable' : 'no-cache',
      ),
  });
  server.setNotFoundHandler((request, reply) => {
    const isPage =
      ['GET', 'HEAD'].includes(request.method) && !/^\/(api|assets|\.well-known)(\/|\?|$)/.test(request.url);
    if (!isPage) throw new ApiError(404, 'There is nothing at this address.');
    return reply.sendFile('index.html');
  });
}
