import type { IncomingMessage } from 'node:http';
import type { Transform } from 'node:stream';
import { createGunzip, createInflate, createInflateRaw, type Zlib } from 'node:zlib';

export type Coding = 'identity' | 'gzip' | 'deflate';

interface Receiver {
  onData(chunk: Buffer): void;
  onEnd(): void;
  onError(error: Error): void;
  /** Gets the number of compressed bytes so far. */
  onSent(bytes: number): void;
}

/** Each chunk waits for a turn of the event loop, so small chunks make a large body slow on a busy server. */
const OPTIONS = { chunkSize: 64 * 1024 };

function createInflater(coding: Coding, [firstByte = 0]: Buffer): Transform & Zlib {
  if (coding === 'gzip') return createGunzip(OPTIONS);
  // .NET's DeflateStream leaves out the zlib header, whose first byte names the method 8.
  return (firstByte & 0x0f) === 8 ? createInflate(OPTIONS) : createInflateRaw(OPTIONS);
}

/**
 * Decodes a body while it arrives, and gives the function that stops this. A pipeline would destroy the request on an
 * error, and with it the connection that the refusal needs.
 */
export function decompress(request: IncomingMessage, coding: Coding, receiver: Receiver): () => void {
  let inflater: (Transform & Zlib) | undefined;
  let sent = 0;
  function onInflated(): void {
    if (inflater?.bytesWritten === sent) receiver.onEnd();
    else receiver.onError(new Error('other bytes follow the compressed data'));
  }
  function onData(chunk: Buffer): void {
    inflater ??= createInflater(coding, chunk)
      .on('data', receiver.onData)
      .on('end', onInflated)
      .on('error', receiver.onError)
      .on('drain', () => request.resume());
    sent += chunk.length;
    if (!inflater.write(chunk)) request.pause();
    receiver.onSent(sent);
  }
  const onEnd = (): unknown => (inflater ? inflater.end() : receiver.onError(new Error('it is empty')));
  request.on('data', onData).once('end', onEnd);
  return () => {
    inflater?.off('data', receiver.onData).destroy();
    request.off('data', onData).off('end', onEnd).resume();
  };
}
