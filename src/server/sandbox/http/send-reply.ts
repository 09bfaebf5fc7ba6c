import type { ServerResponse } from 'node:http';
import { pipeline } from 'node:stream/promises';
import { SECOND } from '../../../domain/time.ts';
import type { Delivery, Reply } from '../calls/call.ts';
import { LIMITS } from '../limits.ts';

const SOAP_TYPE = 'application/soap+xml; charset=utf-8';
/** Time for a client that is still sending to notice its refusal. Closing at once would reset the connection first. */
const LINGER = 5 * SECOND;

export function send(response: ServerResponse, status: number, type: string, text: string): void {
  response.writeHead(status, { 'content-type': type, 'content-length': Buffer.byteLength(text) }).end(text);
  const { req: request } = response;
  if (!request.complete) setTimeout(() => request.complete || request.socket.destroy(), LINGER).unref();
}

export function sendSentence(response: ServerResponse, status: number, sentence: string): void {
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

export async function sendReply(
  response: ServerResponse,
  { status, body, rest, contentType = SOAP_TYPE }: Reply,
  delivery?: Delivery,
): Promise<void> {
  if (delivery?.delayMs && !response.destroyed) await holdBack(response, delivery.delayMs);
  if (delivery?.isLost) return void response.destroy();
  if (!rest) return send(response, status, contentType, body);
  // Without this, a client that stops reading would keep its reservation for a result without end.
  response.setTimeout(LIMITS.unreadResult, () => response.destroy());
  response.writeHead(status, { 'content-type': contentType }).write(body);
  await pipeline(rest, response);
}
