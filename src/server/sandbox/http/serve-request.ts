import { randomUUID } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import type { TLSSocket } from 'node:tls';
import { SERVICE_NAMES, servicePath, VERSIONS } from '../../../domain/operations.ts';
import { TOO_SLOW } from '../../platform/network/sending-pace.ts';
import type { Platform } from '../../platform/platform.ts';
import { Authenticator } from '../calls/authenticator.ts';
import type { Call } from '../calls/call.ts';
import { CallService } from '../calls/call-service.ts';
import { Capacity, NoCapacityError, type Reservation } from '../capacity.ts';
import { packCountOf } from '../messages/command.ts';
import type { Address } from '../soap/envelope-checker.ts';
import { toCall } from '../soap/soap-call.ts';
import { servedWsdl } from '../soap/wsdl.ts';
import { CallQuota } from './call-quota.ts';
import { readSoapRequest } from './read-soap-request.ts';
import { send, sendReply, sendSentence } from './send-reply.ts';
import { failureReply, OVER_QUOTA, overloadReply } from './unlogged-replies.ts';

const ADDRESSES = new Map(
  VERSIONS.flatMap((version) => SERVICE_NAMES.map((service) => [servicePath(service, version), { service, version }])),
);
const NOT_SIMULATED = /V[23]0$/;

/** How a call ended, for the metrics. */
type End = 'answered' | 'no_certificate' | 'busy' | 'over_quota' | 'too_slow' | 'broken_off' | 'failed';

/** `socket.authorized` is not used, because it is true for a resumed TLS 1.3 session that never showed a certificate. */
const fingerprints = new WeakMap<TLSSocket, string | undefined>();
function fingerprintOf(socket: TLSSocket): string | undefined {
  if (!fingerprints.has(socket)) fingerprints.set(socket, socket.getPeerX509Certificate()?.fingerprint256);
  return fingerprints.get(socket);
}

export function createRequestHandler(platform: Platform): (request: IncomingMessage, response: ServerResponse) => void {
  const { config, log, metrics } = platform;
  const authenticator = new Authenticator(platform.db);
  const calls = new CallService(platform, authenticator);
  const capacity = new Capacity();
  const quota = new CallQuota(platform);

  function refuseCertificate(response: ServerResponse, fingerprint: string | undefined): End {
    const cause = fingerprint
      ? 'The client certificate was not issued by this sandbox'
      : 'No client certificate was presented';
    sendSentence(response, 403, `${cause}; fetch yours at ${config.publicUrl}/pki.`);
    return 'no_certificate';
  }

  async function serveCall(response: ServerResponse, address: Address, reqId: string): Promise<End> {
    const fingerprint = fingerprintOf(response.req.socket as TLSSocket);
    let reservation: Reservation | undefined;
    let call: Call | undefined;
    try {
      const owner = fingerprint && (await authenticator.findOwner(fingerprint));
      if (!owner) return refuseCertificate(response, fingerprint);
      const wait = quota.secondsToWait(owner.accountId);
      if (wait > 0) {
        await sendReply(response.setHeader('retry-after', wait), OVER_QUOTA);
        return 'over_quota';
      }
      reservation = capacity.reserve(owner.accountId);
      reservation.hold('calls', 1);
      const received = await readSoapRequest(response, address, reservation);
      if (received === 'too_slow') sendSentence(response.setHeader('connection', 'close'), 408, TOO_SLOW);
      if (typeof received === 'string') return received;
      call = toCall(owner, address.version, received.xml, received.reading);
      await quota.count(owner.accountId, packCountOf(call.command));
      const committed = await calls.execute(call, reservation);
      if (!committed) return refuseCertificate(response, fingerprint);
      await sendReply(response, committed.reply, committed.fault);
      return 'answered';
    } catch (err) {
      if (err instanceof NoCapacityError) {
        await sendReply(response.setHeader('retry-after', 1), overloadReply(err.message));
        return 'busy';
      }
      if (response.headersSent) {
        log.warn({ err, reqId }, 'A sandbox answer was broken off');
        return 'broken_off';
      }
      log.error({ err, reqId }, 'A sandbox call failed');
      await sendReply(response, failureReply(err, call));
      return 'failed';
    } finally {
      reservation?.release();
    }
  }

  async function measureCall(response: ServerResponse, address: Address): Promise<void> {
    const reqId = randomUUID();
    const stopTimer = metrics.sandboxCalls.startTimer();
    const end = await serveCall(response.setHeader('x-request-id', reqId), address, reqId);
    const labels = { service: address.service, end };
    const seconds = stopTimer(labels);
    log.debug({ reqId, ...labels, seconds }, 'A sandbox call ended');
  }

  return (request, response) => {
    const [path = '', query = ''] = (request.url ?? '').split('?');
    const address = ADDRESSES.get(path.replace(/\/$/, ''));
    if (!address) {
      const cause = NOT_SIMULATED.test(path)
        ? 'Versions 2 and 3 are not simulated'
        : 'There is no service at this path';
      return sendSentence(response, 404, `${cause}; the services are ${[...ADDRESSES.keys()].join(', ')}.`);
    }
    if (request.method === 'POST') return void measureCall(response, address);
    if (request.method === 'GET' && /^(single)?wsdl=?$/i.test(query)) {
      return send(response, 200, 'text/xml; charset=utf-8', servedWsdl(address, config.sandboxUrl));
    }
    response.setHeader('allow', 'POST');
    sendSentence(response, 405, 'Send SOAP requests with POST, or add ?wsdl to get the description of this service.');
  };
}
