import type { IncomingMessage } from 'node:http';
import { SECOND } from '../../../domain/time.ts';

/** The time allowed for a handshake, for the headers, and for each 10 KiB of a body. */
export const SENDING_TIMEOUT = 10 * SECOND;
const FEWEST_BYTES = 10 * 1024;

export const TOO_SLOW = `The request came too slowly. Allowed: ${SENDING_TIMEOUT / SECOND} seconds for each ${FEWEST_BYTES} bytes.`;

/** Notices a client that stops sending, or sends very slowly to keep its connection open. Gives the function that stops watching. */
export function watchPace(request: IncomingMessage, onTooSlow: () => void): () => void {
  const { socket } = request;
  let bytesBefore = socket.bytesRead;
  const timer = setInterval(() => {
    // Bytes that wait unread mean that this side is the slow one.
    const keepsUp = request.readableLength > 0 || socket.bytesRead - bytesBefore >= FEWEST_BYTES;
    bytesBefore = socket.bytesRead;
    const isOver = request.complete || socket.destroyed;
    if (isOver || !keepsUp) clearInterval(timer);
    if (!isOver && !keepsUp) onTooSlow();
  }, SENDING_TIMEOUT).unref();
  return () => clearInterval(timer);
}
