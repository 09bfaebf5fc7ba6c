import { constants } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type Server } from 'node:https';
import { MINUTE, SECOND } from '../../../domain/time.ts';
import { gracefulCloser } from '../../platform/network/graceful-close.ts';
import { explainListenFailure } from '../../platform/network/listen.ts';
import { SENDING_TIMEOUT } from '../../platform/network/sending-pace.ts';
import type { Platform } from '../../platform/platform.ts';
import type { CallIntake } from '../calls/call-intake.ts';
import { IN_FLIGHT, LIMITS } from '../limits.ts';
import { loadAuthority } from '../pki/authority.ts';
import { serverIdentity } from '../pki/server-certificate.ts';
import { createRequestHandler } from './serve-request.ts';

/** One connection keeps one certificate. */
const NO_RENEGOTIATION = { secureOptions: constants.SSL_OP_NO_RENEGOTIATION };
const CERTIFICATE_CHECK_INTERVAL = 5 * SECOND;

/** Serves every path on every sandbox port. Gives the function that stops it. */
export async function startSandbox(platform: Platform, intake: CallIntake): Promise<() => Promise<void>> {
  const { config, keys, log } = platform;
  const authority = await loadAuthority(keys);
  let identity = await serverIdentity(config, authority);
  const serve = createRequestHandler(platform, intake);
  const servers: Server[] = [];
  const closers: (() => Promise<void>)[] = [];
  let stopping = false;
  const handler: typeof serve = (request, response) => {
    if (stopping) response.setHeader('connection', 'close');
    serve(request, response);
  };

  let lastError: string | undefined;
  async function renew(): Promise<void> {
    try {
      const current = await serverIdentity(config, authority, identity);
      if (current !== identity)
        for (const server of servers) server.setSecureContext({ ...current, ...NO_RENEGOTIATION });
      identity = current;
      lastError = undefined;
    } catch (err) {
      if (String(err) !== lastError)
        log.error({ err }, 'The server certificate could not be renewed, so the last one stays');
      lastError = String(err);
    }
  }
  const renewal = setInterval(renew, CERTIFICATE_CHECK_INTERVAL);

  async function stop(): Promise<void> {
    stopping = true;
    clearInterval(renewal);
    await Promise.all(closers.map((close) => close()));
  }

  for (const port of config.sandboxPorts) {
    const server = createServer({
      ...identity,
      ...NO_RENEGOTIATION,
      // The handshake succeeds even without a valid certificate, so that the HTTP reply can explain the refusal.
      requestCert: true,
      rejectUnauthorized: false,
      requireHostHeader: false,
      handshakeTimeout: SENDING_TIMEOUT,
      headersTimeout: SENDING_TIMEOUT,
      requestTimeout: LIMITS.wholeRequest,
      connectionsCheckingInterval: 2 * SECOND,
      keepAliveTimeout: 2 * MINUTE,
    });
    servers.push(server.on('request', handler).on('checkContinue', handler));
    closers.push(gracefulCloser(server, () => new Promise((resolve) => server.close(resolve))));
    try {
      await once(server.listen({ port, host: config.host, backlog: IN_FLIGHT.calls.server }), 'listening');
    } catch (error) {
      await stop();
      explainListenFailure(error, 'SANDBOX_PORT', config.host, port);
    }
  }
  return stop;
}
