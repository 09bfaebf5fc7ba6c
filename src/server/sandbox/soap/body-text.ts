import { type Encoding, findEncoding } from './find-encoding.ts';

export class WrongEncoding extends Error {
  constructor(
    message: string,
    /** The bytes that are no character, in hexadecimal. They may be a piece of a password. */
    readonly bytes?: string,
  ) {
    super(message);
  }
}

/** A request's text, decoded a block at a time: as one string, the largest would take a quarter of a gigabyte more. */
export class BodyText implements Iterable<string> {
  readonly #encoding: Encoding;

  constructor(
    private readonly blocks: Buffer[],
    charset?: string,
  ) {
    this.#encoding = findEncoding(blocks[0] ?? Buffer.alloc(0), charset);
  }

  /** Gives the text up to the first bytes that are not valid, and then throws a WrongEncoding. */
  *[Symbol.iterator](): Generator<string> {
    if (this.#encoding.problem) throw new WrongEncoding(this.#encoding.problem);
    const decode = this.#encoding.createDecoder(true);
    for (const [index, block] of this.blocks.entries()) {
      let text: string;
      try {
        text = decode(block, index === this.blocks.length - 1);
      } catch {
        return yield* this.#upToInvalidBytes(index);
      }
      yield text;
    }
  }

  /** A decoder does not say where it failed, so a second one reads that part a byte at a time. */
  *#upToInvalidBytes(failedIndex: number): Generator<string> {
    const decode = this.#encoding.createDecoder(true);
    // The invalid bytes may start in the block before.
    const first = Math.max(0, failedIndex - 1);
    for (const block of this.blocks.slice(0, first)) {
      decode(block, false);
      // Lets other calls run.
      yield '';
    }
    const bytes = Buffer.concat(this.blocks.slice(first, failedIndex + 1));
    const firstUnread = bytes.length - (this.blocks[failedIndex]?.length ?? 0);
    let text = '';
    let validEnd = 0;
    let end = 1;
    try {
      for (; end <= bytes.length; end += 1) {
        const character = decode(bytes.subarray(end - 1, end), false);
        if (character) validEnd = end;
        if (end > firstUnread) text += character;
      }
    } catch {
      // `end` is just after the byte that was refused.
    }
    yield text;
    const invalid = bytes.toString('hex', Math.max(validEnd, end - 4), end).toUpperCase();
    throw new WrongEncoding(`not valid in ${this.#encoding.description}`, invalid.replace(/(..)(?=.)/g, '$1 '));
  }

  /** For the log. Bytes that are not valid become U+FFFD. */
  slice(from: number, to: number): string {
    const decode = this.#encoding.createDecoder(false);
    let text = '';
    let position = 0;
    for (const [index, block] of this.blocks.entries()) {
      const piece = decode(block, index === this.blocks.length - 1);
      text += piece.slice(Math.max(0, from - position), to - position);
      position += piece.length;
      if (position >= to) break;
    }
    return text;
  }
}
