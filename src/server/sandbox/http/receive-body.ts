import type { IncomingMessage, ServerResponse } from 'node:http';
import { watchPace } from '../../platform/network/sending-pace.ts';
import type { NoCapacityError, Reservation } from '../capacity.ts';
import { LIMITS, MEBIBYTE } from '../limits.ts';

/** Chunks are joined into blocks, since a client may send a byte at a time, and each chunk costs memory of its own. */
const BLOCK = { bytes: 128 * 1024, chunks: 1024 };

export type Received = Buffer[] | NoCapacityError | 'too_large' | 'too_slow' | 'broken_off';

/** Stops at the first byte over a limit. If the declared length is over a limit, it reads nothing. */
export async function receiveBody(
  request: IncomingMessage,
  response: ServerResponse,
  limit: number,
  reservation: Reservation,
): Promise<Received> {
  function refusal(bytes: number): Received | undefined {
    if (bytes > limit) return 'too_large';
    if (bytes <= LIMITS.ordinaryBodyBytes) return undefined;
    try {
      reservation.hold('mebibytes', (bytes + 2 * Math.min(bytes, LIMITS.loggedBodyBytes)) / MEBIBYTE);
      return undefined;
    } catch (error) {
      return error as NoCapacityError;
    }
  }
  const early = request.destroyed ? 'broken_off' : refusal(Number(request.headers['content-length'] ?? 0));
  if (early) return early;
  if (request.headers.expect) response.writeContinue();
  return new Promise((resolve) => {
    const blocks: Buffer[] = [];
    const chunks: Buffer[] = [];
    let length = 0;
    let lengthInBlocks = 0;
    function endBlock(): void {
      if (chunks.length > 0) blocks.push(Buffer.concat(chunks.splice(0)));
      lengthInBlocks = length;
    }
    const stopWatching = watchPace(request, () => finish('too_slow'));
    function finish(received: Received): void {
      stopWatching();
      request.off('data', onData);
      // A refused request may keep its connection for a while, and must not keep its bytes.
      blocks.length = 0;
      resolve(received);
    }
    function onData(chunk: Buffer): void {
      chunks.push(chunk);
      length += chunk.length;
      if (length - lengthInBlocks >= BLOCK.bytes || chunks.length >= BLOCK.chunks) endBlock();
      const refused = refusal(length);
      if (refused) finish(refused);
    }
    request.on('data', onData);
    request.once('end', () => {
      endBlock();
      finish([...blocks]);
    });
    request.once('close', () => finish('broken_off'));
  });
}
