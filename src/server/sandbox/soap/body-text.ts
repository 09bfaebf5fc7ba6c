// The encoding sniffer uses this decoder too. Node's own decoder reads windows-1252 incorrectly.
import { TextDecoder } from '@exodus/bytes/encoding.js';
import { getEncoding } from 'encoding-sniffer';

/** A request's text, decoded a block at a time: as one string, the largest would take a quarter of a gigabyte more. */
export class BodyText implements Iterable<string> {
  readonly #encoding: string;

  constructor(
    private readonly blocks: Buffer[],
    charset?: string,
  ) {
    const [first = Buffer.alloc(0)] = blocks;
    // Only the first tag is searched. Otherwise a <meta charset> in the content would decide the encoding.
    const maxBytes = first.subarray(0, 1024).indexOf('>') + 1 || undefined;
    this.#encoding = getEncoding(first, { transportLayerEncodingLabel: charset, defaultEncoding: 'utf-8', maxBytes });
  }

  *[Symbol.iterator](): Generator<string> {
    const decoder = new TextDecoder(this.#encoding);
    for (const [index, block] of this.blocks.entries())
      yield decoder.decode(block, { stream: index < this.blocks.length - 1 });
  }

  slice(from: number, to: number): string {
    let text = '';
    let position = 0;
    for (const piece of this) {
      text += piece.slice(Math.max(0, from - position), to - position);
      position += piece.length;
      if (position >= to) break;
    }
    return text;
  }
}
