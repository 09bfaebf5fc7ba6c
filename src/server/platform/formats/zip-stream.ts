import { Readable } from 'node:stream';
import { setImmediate } from 'node:timers/promises';
import { Zip, ZipDeflate } from 'fflate';

export interface ArchiveFile {
  name: string;
  content: Iterable<Buffer | string> | AsyncIterable<Buffer | string>;
}

type Files = Iterable<ArchiveFile> | AsyncIterable<ArchiveFile>;

/** The library does not write ZIP64, so an archive is limited to 4 GiB. Some of that is reserved for its index. */
const LARGEST_ARCHIVE = 2 ** 32 - 2 ** 26;
/** Compressing blocks all other requests, so it is done a little at a time. */
const SLICE_BYTES = 256 * 1024;

async function* zipped(files: Files, mtime: Date): AsyncGenerator<Uint8Array> {
  const ready: Uint8Array[] = [];
  let written = 0;
  const zip = new Zip((error, bytes) => {
    if (error) throw error;
    written += bytes.length;
    if (written > LARGEST_ARCHIVE) throw new Error('The archive would be larger than 4 GiB.');
    ready.push(bytes);
  });
  for await (const { name, content } of files) {
    const entry = Object.assign(new ZipDeflate(name, { level: 1 }), { mtime });
    zip.add(entry);
    for await (const piece of content) {
      const bytes = Buffer.from(piece);
      for (let first = 0; first < bytes.length; first += SLICE_BYTES) {
        entry.push(bytes.subarray(first, first + SLICE_BYTES));
        yield* ready.splice(0);
        await setImmediate();
      }
    }
    entry.push(new Uint8Array(), true);
  }
  zip.end();
  yield* ready;
}

/** Reads the files only as fast as the client downloads the archive. */
export function zipStream(files: Files, mtime: Date): Readable {
  return Readable.from(zipped(files, mtime), { objectMode: false });
}
