import { randomUUID } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import type { TLSSocket } from 'node:tls';
import { SERVICE_NAMES, servicePath, VERSIONS } from '../../../domain/operations.ts';
import { TOO_SLOW } from '../../platform/network/sending-pace.ts';
import type { Platform } from '../../platform/platform.ts';
import type { Holder } from '../calls/call.ts';
import { CallDesk, type ReadCall } from '../calls/call-desk.ts';
import { describeForLog } from '../calls/prepare-call.ts';
import { Capacity, NoRoomError, type Reservation } from '../capacity.ts';
import { LIMITS } from '../limits.ts';
import { BodyText } from '../soap/body-text.ts';
import type { Address } from '../soap/envelope-checker.ts';
import { type Reading, readRequest } from '../soap/read-request.ts';
import { servedWsdl } from '../soap/wsdl.ts';
import { CallQuota } from './call-quota.ts';
import { receiveBody } from './receive-body.ts';
import { send, sendReply, sendSentence } from './send-reply.ts';
import { failureReply, OVER_QUOTA, tooMany } from './unlogged-replies.ts';

const ADDRESSES = new Map(
  VERSIONS.flatMap((version) => SERVICE_NAMES.map((service) => [servicePath(service, version), { service, version }])),
);
const NOT_IMITATED = /^\/WS_(PKI|MASTER_DATA)_V1(\/|$)|V[23]0$/;

/** How a call ended, for the metrics. */
type End = 'answered' | 'no_certificate' | 'busy' | 'over_quota' | 'too_slow' | 'broken_off' | 'failed';

/** `socket.authorized` is not asked: it is true for a resumed TLS 1.3 session that never showed a certificate. */
const fingerprints = new WeakMap<TLSSocket, string | undefined>();
function fingerprintOf(socket: TLSSocket): string | undefined {
  if (!fingerprints.has(socket)) fingerprints.set(socket, socket.getPeerX509Certificate()?.fingerprint256);
  return fingerprints.get(socket);
}

async function readCall(
  response: ServerResponse,
  holder: Holder,
  address: Address,
  room: Reservation,
): Promise<ReadCall | 'too_slow' | 'broken_off'> {
  const { req: request } = response;
  const limit = address.service.endsWith('Bulk') ? LIMITS.bulkBodyBytes : LIMITS.smallBodyBytes;
  const body = await receiveBody(request, response, limit, room);
  if (body instanceof NoRoomError) throw body;
  if (body === 'too_large') {
    const detail = `The request is too large, and was not read. Allowed at this service: ${limit} bytes.`;
    const reading: Reading = { fault: { soapCode: 'Sender', returnCode: 'NMVS_TE_XM_02', status: 413, detail } };
    return { holder, address, reading, ...describeForLog(new BodyText([]), reading) };
  }
  if (typeof body === 'string') return body;
  // Not a full parser: real clients put an unquoted action beside the charset, which those refuse.
  const xml = new BodyText(body, /;\s*charset="?([\w.:-]+)/i.exec(request.headers['content-type'] ?? '')?.[1]);
  const reading = await readRequest(xml, address, (items) => items > LIMITS.ordinaryPacks && room.hold('items', items));
  return { holder, address, reading, ...describeForLog(xml, reading) };
}

export function createRequestHandler(platform: Platform): (request: IncomingMessage, response: ServerResponse) => void {
  const { config, log, metrics } = platform;
  const desk = new CallDesk(platform);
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
    let room: Reservation | undefined;
    let reading: Reading | undefined;
    try {
      const holder = fingerprint && (await desk.findHolder(fingerprint));
      if (!holder) return refuseCertificate(response, fingerprint);
      const wait = quota.secondsToWait(holder.accountId);
      if (wait > 0) {
        await sendReply(response.setHeader('retry-after', wait), OVER_QUOTA);
        return 'over_quota';
      }
      room = capacity.reserve(holder.accountId);
      room.hold('calls', 1);
      const call = await readCall(response, holder, address, room);
      if (call === 'too_slow') sendSentence(response.setHeader('connection', 'close'), 408, TOO_SLOW);
      if (typeof call === 'string') return call;
      reading = call.reading;
      await quota.count(holder.accountId, reading.request?.packCount ?? 0);
      const reply = await desk.answer(call, room);
      if (!reply) return refuseCertificate(response, fingerprint);
      await sendReply(response, reply);
      return 'answered';
    } catch (err) {
      if (err instanceof NoRoomError) {
        await sendReply(response.setHeader('retry-after', 1), tooMany(err.message));
        return 'busy';
      }
      if (response.headersSent) {
        log.warn({ err, reqId }, 'A sandbox answer was broken off');
        return 'broken_off';
      }
      log.error({ err, reqId }, 'A sandbox call failed');
      await sendReply(response, failureReply(err, address, reading));
      return 'failed';
    } finally {
      room?.release();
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
      const cause = NOT_IMITATED.test(path)
        ? 'Versions 2 and 3 and the PKI and master data services are not imitated'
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
