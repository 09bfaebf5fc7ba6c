import { deflateRawSync, inflateRawSync } from 'node:zlib';
import { CHUNK_SIZE } from '../limits.ts';

/** The items of a bulk, compressed a chunk at a time as they are read. As objects, 100,000 take hundreds of megabytes. */
export class ItemList<Item> {
  length = 0;
  readonly #packed: Buffer[] = [];
  #open: Item[] = [];

  push(item: Item): void {
    this.length += 1;
    if (this.#open.push(item) === CHUNK_SIZE) this.#pack();
  }

  *chunks(): Generator<Item[]> {
    if (this.#open.length > 0) this.#pack();
    for (const packed of this.#packed) yield JSON.parse(inflateRawSync(packed).toString());
  }

  #pack(): void {
    this.#packed.push(deflateRawSync(JSON.stringify(this.#open), { level: 1 }));
    this.#open = [];
  }
}
