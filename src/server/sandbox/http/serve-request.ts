import type { IncomingMessage, ServerResponse } from 'node:http';
import { pipeline } from 'node:stream/promises';
import type { TLSSocket } from 'node:tls';
import { SERVICE_NAMES, servicePath, VERSIONS } from '../../../domain/operations.ts';
import { SECOND } from '../../../domain/time.ts';
import type { Platform } from '../../platform/platform.ts';
import { faultReply } from '../calls/answer-call.ts';
import type { Holder, Reply } from '../calls/call.ts';
import { CallDesk, failureReply, type ReadCall } from '../calls/call-desk.ts';
import { describeForLog } from '../calls/prepare-call.ts';
import { LIMITS } from '../limits.ts';
import type { Address } from '../soap/envelope-checker.ts';
import { decodeBody, type Reading, readRequest } from '../soap/read-request.ts';
import { servedWsdl } from '../soap/wsdl.ts';
import { Capacity, type Reservation } from './capacity.ts';
import { receiveBody } from './receive-body.ts';

const ADDRESSES = new Map(
  VERSIONS.flatMap((version) => SERVICE_NAMES.map((service) => [servicePath(service, version), { service, version }])),
);
const NOT_IMITATED = /^\/WS_(PKI|MASTER_DATA)_V1(\/|$)|V[23]0$/;
const SOAP_TYPE = 'application/soap+xml; charset=utf-8';
/** Time for a client that is still sending to notice its refusal. Closing at once would reset the connection first. */
const LINGER = 5 * SECOND;

const BUSY = faultReply({
  soapCode: 'Receiver',
  returnCode: 'NMVS_TE_TX_03',
  status: 503,
  detail: `Too many calls or large bodies are in flight. Allowed: ${LIMITS.callsInFlightPerAccount} calls at once for one supplier.`,
});

function send(response: ServerResponse, status: number, type: string, text: string): void {
  response.writeHead(status, { 'content-type': type, 'content-length': Buffer.byteLength(text) }).end(text);
  const { req: request } = response;
  if (!request.complete) setTimeout(() => request.complete || request.socket.destroy(), LINGER).unref();
}

function sendSentence(response: ServerResponse, status: number, sentence: string): void {
  send(response, status, 'text/plain; charset=utf-8', `${sentence}\n`);
}

/** Ends early if the client gives up, so that a delay holds nothing for a caller that has gone. */
function holdBack(response: ServerResponse, milliseconds: number): Promise<void> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, milliseconds).unref();
    response.once('close', () => {
      clearTimeout(timer);
      resolve();
    });
  });
}

async function sendReply(response: ServerResponse, { status, xml, more, fault }: Reply): Promise<void> {
  if (fault?.fault === 'LOST_REPLY') return void response.destroy();
  if (fault?.fault === 'DELAY' && !response.destroyed) await holdBack(response, fault.delayMs);
  if (status === BUSY.status) response.setHeader('retry-after', 1);
  if (!more) return send(response, status, SOAP_TYPE, xml);
  response.writeHead(status, { 'content-type': SOAP_TYPE }).write(xml);
  await pipeline(more, response);
}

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
): Promise<ReadCall | 'no room' | 'broken off'> {
  const { req: request } = response;
  const limit = address.service.endsWith('Bulk') ? LIMITS.bulkBodyBytes : LIMITS.smallBodyBytes;
  const body = await receiveBody(request, response, limit, room);
  if (body === 'no room' || body === 'broken off') return body;
  if (body === 'too large') {
    const detail = `The request is too large, and was not read. Allowed at this service: ${limit} bytes.`;
    const reading: Reading = { fault: { soapCode: 'Sender', returnCode: 'NMVS_TE_XM_02', status: 413, detail } };
    return { holder, address, reading, ...describeForLog('', reading) };
  }
  // Not a full parser: real clients put an unquoted action beside the charset, which those refuse.
  const xml = decodeBody(body, /;\s*charset="?([\w.:-]+)/i.exec(request.headers['content-type'] ?? '')?.[1]);
  const reading = await readRequest(xml, address);
  return { holder, address, reading, ...describeForLog(xml, reading) };
}

export function createRequestHandler(platform: Platform): (request: IncomingMessage, response: ServerResponse) => void {
  const { config, log } = platform;
  const desk = new CallDesk(platform);
  const capacity = new Capacity();

  function refuseCertificate(response: ServerResponse, fingerprint: string | undefined): void {
    const cause = fingerprint
      ? 'The client certificate was not issued by this sandbox'
      : 'No client certificate was presented';
    sendSentence(response, 403, `${cause}; fetch yours at ${config.publicUrl}/pki.`);
  }

  async function serveCall(response: ServerResponse, address: Address): Promise<void> {
    const fingerprint = fingerprintOf(response.req.socket as TLSSocket);
    let room: Reservation | undefined;
    let reading: Reading | undefined;
    try {
      const holder = fingerprint && (await desk.findHolder(fingerprint));
      if (!holder) return refuseCertificate(response, fingerprint);
      room = capacity.reserve(holder.accountId);
      const call = room ? await readCall(response, holder, address, room) : 'no room';
      if (call === 'broken off') return;
      if (call === 'no room') return await sendReply(response, BUSY);
      reading = call.reading;
      const reply = await desk.answer(call);
      await (reply ? sendReply(response, reply) : refuseCertificate(response, fingerprint));
    } catch (err) {
      if (response.headersSent) return log.warn({ err }, 'A sandbox answer was broken off');
      log.error({ err }, 'A sandbox call failed');
      await sendReply(response, failureReply(address, reading));
    } finally {
      room?.release();
    }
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
    if (request.method === 'POST') return void serveCall(response, address);
    if (request.method === 'GET' && /^(single)?wsdl=?$/i.test(query)) {
      return send(response, 200, 'text/xml; charset=utf-8', servedWsdl(address, config.sandboxUrl));
    }
    response.setHeader('allow', 'POST');
    sendSentence(response, 405, 'Send SOAP requests with POST, or add ?wsdl to get the description of this service.');
  };
}
