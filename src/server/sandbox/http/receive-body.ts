import type { IncomingMessage, ServerResponse } from 'node:http';
import { watchPace } from '../../platform/network/sending-pace.ts';
import type { NoCapacityError, Reservation } from '../capacity.ts';
import { LIMITS, MEBIBYTE } from '../limits.ts';
import { type Coding, decompress } from './decompress.ts';

/** Chunks are joined into blocks, since a client may send a byte at a time, and each chunk costs memory of its own. */
const BLOCK = { bytes: 128 * 1024, chunks: 1024 };

/** An Error of another kind says why a compressed body is broken. */
export type Received = Buffer[] | NoCapacityError | Error | 'too_large' | 'too_slow' | 'broken_off';

/** Gives the decoded body. Stops at the first byte over a limit. If the declared length is over a limit, it reads nothing. */
export async function receiveBody(
  request: IncomingMessage,
  response: ServerResponse,
  { limit, coding }: { limit: number; coding: Coding },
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
      stopReading();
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
    function onEnd(): void {
      endBlock();
      finish([...blocks]);
    }
    let stopReading = (): unknown => request.off('data', onData);
    if (coding === 'identity') request.on('data', onData).once('end', onEnd);
    else {
      const onSent = (bytes: number): unknown => bytes > limit && finish('too_large');
      stopReading = decompress(request, coding, { onData, onEnd, onError: finish, onSent });
    }
    // A request also closes once it is read, and decompression may take longer than that.
    request.once('close', () => request.readableEnded || finish('broken_off'));
  });
}
