import type { IncomingMessage, ServerResponse } from 'node:http';
import { watchPace } from '../../platform/sending-pace.ts';
import type { Reservation } from './capacity.ts';

export type Received = Buffer | 'too_large' | 'busy' | 'too_slow' | 'broken_off';

/** Gives up at the first byte past a limit, and before any where the length is declared. */
export async function receiveBody(
  request: IncomingMessage,
  response: ServerResponse,
  limit: number,
  room: Reservation,
): Promise<Received> {
  function refusal(bytes: number): Received | undefined {
    if (bytes > limit) return 'too_large';
    return room.growTo(bytes) ? undefined : 'busy';
  }
  const early = request.destroyed ? 'broken_off' : refusal(Number(request.headers['content-length'] ?? 0));
  if (early) return early;
  if (request.headers.expect) response.writeContinue();
  return new Promise((resolve) => {
    let chunks: Buffer[] = [];
    let length = 0;
    const stopWatching = watchPace(request, () => finish('too_slow'));
    function finish(received: Received): void {
      stopWatching();
      request.off('data', onData);
      chunks = [];
      resolve(received);
    }
    function onData(chunk: Buffer): void {
      chunks.push(chunk);
      length += chunk.length;
      const refused = refusal(length);
      if (refused) finish(refused);
    }
    request.on('data', onData);
    request.once('end', () => finish(Buffer.concat(chunks)));
    request.once('close', () => finish('broken_off'));
  });
}
