import { randomUUID } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { Readable } from 'node:stream';
import helmet from '@fastify/helmet';
import multipart from '@fastify/multipart';
import swagger from '@fastify/swagger';
import websocket from '@fastify/websocket';
import { create as contentDisposition } from 'content-disposition';
import Fastify, { type FastifyBaseLogger, type FastifyInstance } from 'fastify';
import { jsonSchemaTransform, serializerCompiler, validatorCompiler } from 'fastify-type-provider-zod';
import { fullPath } from '../../../contract/route.ts';
import { MINUTE } from '../../../domain/time.ts';
import type { Captcha } from '../abuse-guards/captcha.ts';
import { networkOf } from '../abuse-guards/network-of.ts';
import type { Platform } from '../platform.ts';
import { VERSION } from '../shipped/shipped-files.ts';
import { type Authenticators, identifyCaller } from './access.ts';
import type { Endpoint, FileAnswer } from './endpoint.ts';
import { sendError } from './error-handler.ts';
import { type FindListener, registerLiveSocket } from './live-socket.ts';
import { registerPages } from './pages.ts';
import { proxyProblem } from './proxy.ts';
import { FORM_LIMITS, readForm } from './read-form.ts';
import { routeSchema, withOptionalBodies } from './route-schema.ts';
import { logSecurityEvent } from './security-log.ts';
import { HEADER_TIMEOUTS, watchRequests } from './watch-requests.ts';

const MAX_JSON_BYTES = 1024 * 1024;
const MAX_SOCKET_MESSAGE_BYTES = 16 * 1024;

export interface PortalParts {
  endpoints: Endpoint[];
  authenticators: Authenticators;
  findListener: FindListener;
  captcha: Captcha;
}

/** Many clients name a content type on every request, also on one that has no body. */
function ignoreTypeOfEmptyBody({ headers }: IncomingMessage): void {
  if (!headers['transfer-encoding'] && !Number(headers['content-length'])) delete headers['content-type'];
}

function registerEndpoint(
  server: FastifyInstance,
  { config, throttle }: Platform,
  parts: PortalParts,
  { route, handler }: Endpoint,
): void {
  server.route({
    method: route.method,
    url: fullPath(route),
    schema: routeSchema(route),
    // A HEAD would count as a download, or use up a link.
    exposeHeadRoute: route.path.startsWith('/health'),
    // Before the body is read, so that a request without a valid token costs little.
    async onRequest(request, reply) {
      reply.header('cache-control', 'no-store');
      ignoreTypeOfEmptyBody(request.raw);
      const problem = route.throttle === 'signIn' && proxyProblem(config, request);
      if (problem) request.log.error(problem);
      if (route.throttle) await throttle.hit(route.throttle, networkOf(request.ip));
      request.setDecorator('caller', await identifyCaller(route, request, parts.authenticators));
    },
    onResponse: async (request, reply) => logSecurityEvent(route, request, reply),
    preValidation: route.multipart && readForm,
    async handler(request, reply) {
      // After validation, so that a form with a mistake keeps its solved captcha.
      if (route.captcha) await parts.captcha.assertSolved(request.headers['x-captcha-token']?.toString());
      const { params, body, ip } = request;
      const query = request.query as { q?: unknown; format?: unknown };
      const caller = request.getDecorator('caller');
      const answer = await handler({
        params,
        query,
        q: query.q,
        body,
        ip,
        caller,
        proxyProblem: proxyProblem(config, request),
      });
      const isFile = route.response === 'file' || (route.orCsv && query.format === 'csv');
      if (!isFile) return reply.code(route.status ?? 200).send(route.response ? answer : {});
      const { name, type, content } = answer as FileAnswer;
      // Many proxies use HTTP/1.0, where a normal close means that the file is complete. So an error resets the connection.
      if (content instanceof Readable)
        content.once('error', () => reply.raw.headersSent && request.socket.resetAndDestroy());
      return reply
        .type(type)
        .header('content-disposition', contentDisposition(name.replace(/[\\/]/g, '_')))
        .send(content);
    },
  });
}

export async function buildPortalServer(platform: Platform, parts: PortalParts): Promise<FastifyInstance> {
  const { config, log } = platform;
  const server = Fastify({
    loggerInstance: log as FastifyBaseLogger,
    genReqId: () => randomUUID(),
    trustProxy: config.trustProxy.length > 0 && config.trustProxy,
    bodyLimit: MAX_JSON_BYTES,
    requestTimeout: 2 * MINUTE,
    http: HEADER_TIMEOUTS,
    frameworkErrors: sendError,
  });
  watchRequests(server, platform.metrics);
  server.setValidatorCompiler(validatorCompiler);
  server.setSerializerCompiler(serializerCompiler);
  server.setErrorHandler(sendError);
  server.decorateRequest('caller', undefined);
  // A mail program's one-click unsubscribe posts a form. Its content is ignored.
  server.addContentTypeParser('application/x-www-form-urlencoded', { parseAs: 'string' }, (_request, text, done) =>
    done(null, text),
  );
  await server.register(helmet, {
    contentSecurityPolicy: {
      directives: {
        // Would break the demo, which is plain HTTP.
        upgradeInsecureRequests: null,
        baseUri: ["'none'"],
        frameAncestors: ["'none'"],
        connectSrc: ["'self'", ...(config.sentryDsn ? [new URL(config.sentryDsn).origin] : [])],
        fontSrc: ["'self'"],
        imgSrc: ["'self'", 'data:', 'blob:'],
        mediaSrc: ["'self'", 'blob:'],
        styleSrc: ["'self'", "'unsafe-inline'"],
      },
    },
    xFrameOptions: { action: 'deny' },
    // Subdomains are left out, because they may belong to other services.
    strictTransportSecurity: config.publicUrl.startsWith('https:') && { includeSubDomains: false },
  });
  await server.register(swagger, {
    transform: jsonSchemaTransform,
    transformObject: (document) =>
      'openapiObject' in document
        ? withOptionalBodies(document.openapiObject, parts.endpoints)
        : document.swaggerObject,
    openapi: {
      openapi: '3.1.0',
      info: { title: 'NMVS Supplier Portal', version: VERSION },
      components: {
        securitySchemes: {
          bearer: { type: 'http', scheme: 'bearer' },
          downloadToken: { type: 'apiKey', in: 'query', name: 'token' },
        },
      },
    },
  });
  await server.register(websocket, {
    options: { maxPayload: MAX_SOCKET_MESSAGE_BYTES },
    // A bad message from a client is logged as a warning, not as an error.
    errorHandler(err, socket, request) {
      request.log.warn({ err }, 'A live socket was closed');
      socket.close();
    },
  });
  // Keeps a file name whole, even if it has a slash in it.
  await server.register(multipart, { limits: FORM_LIMITS, preservePath: true });
  await registerPages(server);
  for (const endpoint of parts.endpoints) registerEndpoint(server, platform, parts, endpoint);
  registerLiveSocket(server, platform, parts.findListener);
  server.get('/api/openapi.json', { schema: { hide: true } }, async () => server.swagger());
  return server;
}
