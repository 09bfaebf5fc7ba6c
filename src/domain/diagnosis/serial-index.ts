// Finds serial numbers that resemble a value. Three separate pieces of each search key are indexed, so two edits
// always leave one piece whole.
import { editsToFind, searchKey } from './search-key.ts';

const PIECE_LENGTH = 4;
const PIECES = 3;
const LONGEST_SERIAL = 20;
const MAX_EDITS = 3;
/** Among 100,000 packs, a shorter part would match some serial by chance too often. */
export const MIN_SERIAL_PART_LENGTH = 6;
/** The same for a part that is not the start of the serial. */
const MIN_INNER_PART_LENGTH = 9;
/** This bounds the work for one value, even if many serials share a piece. */
const MOST_PER_PIECE = 64;

const startOfPiece = (key: string, piece: number): number =>
  Math.floor((piece * Math.max(0, key.length - PIECE_LENGTH)) / (PIECES - 1));
const numberOfPiece = (key: string, start: number): number =>
  Number.parseInt(key.slice(start, start + PIECE_LENGTH), 36) || 0;

/** A search key with the numbers of all its pieces, so that many indexes can be searched for it. */
export interface Wanted {
  key: string;
  pieces: number[];
}

export function toWanted(key: string): Wanted {
  return { key, pieces: Array.from({ length: key.length - PIECE_LENGTH + 1 }, (_, at) => numberOfPiece(key, at)) };
}

/** How many characters of the serial's key are missing in `text`, or undefined if the two do not resemble each other. */
function missingIn(text: string, at: number, serial: string, piece: number): number | undefined {
  const key = searchKey(serial);
  const start = startOfPiece(key, piece);
  let [first, end] = [start, start];
  while (first > 0 && key[first - 1] === text[first - 1 + at - start]) first -= 1;
  while (end < key.length && key[end] === text[end + at - start]) end += 1;
  const edits = end - first === key.length ? 0 : editsToFind(key, text);
  const isAtStart = /^0*$/.test(key.slice(0, first));
  const isLongPart = end - first >= (isAtStart ? MIN_SERIAL_PART_LENGTH : MIN_INNER_PART_LENGTH);
  // A serial that was cut off may have had symbols, which its key lacks.
  const isAllOfText = first === 0 && end === text.length && key.length < serial.length;
  return edits <= MAX_EDITS || isLongPart || isAllOfText ? edits : undefined;
}

/** A hash table in typed arrays, because 100,000 serials would take ten times the memory in a Map. */
export class SerialIndex {
  readonly #serials: Uint8Array;
  /** The number of each piece, and the entry that was in its bucket before it. Entries count from 1. */
  readonly #pieces: Int32Array;
  readonly #earlier: Int32Array;
  readonly #buckets: Int32Array;
  #count = 0;

  constructor(readonly capacity: number) {
    this.#serials = new Uint8Array(capacity * LONGEST_SERIAL);
    this.#pieces = new Int32Array(capacity * PIECES + 1);
    this.#earlier = new Int32Array(capacity * PIECES + 1);
    this.#buckets = new Int32Array(capacity * PIECES * 2 + 1);
  }

  add(serial: string): void {
    for (let at = 0; at < serial.length; at += 1)
      this.#serials[this.#count * LONGEST_SERIAL + at] = serial.charCodeAt(at);
    const key = searchKey(serial);
    for (let piece = 0; piece < PIECES; piece += 1) {
      const entry = this.#count * PIECES + piece + 1;
      const number = numberOfPiece(key, startOfPiece(key, piece));
      const bucket = number % this.#buckets.length;
      this.#pieces[entry] = number;
      this.#earlier[entry] = this.#buckets[bucket] as number;
      this.#buckets[bucket] = entry;
    }
    this.#count += 1;
  }

  /** Adds each similar serial to `found`, with the number of its characters that the value lacks. */
  search({ key: text, pieces }: Wanted, found: Map<string, number>): void {
    for (const [at, number] of pieces.entries()) {
      let entry = this.#buckets[number % this.#buckets.length] as number;
      for (let read = 0; entry > 0 && read < MOST_PER_PIECE; read += 1, entry = this.#earlier[entry] as number) {
        if (this.#pieces[entry] !== number) continue;
        const serial = this.#serialAt(Math.floor((entry - 1) / PIECES));
        if (found.get(serial) === 0) continue;
        const missing = missingIn(text, at, serial, (entry - 1) % PIECES);
        if (missing !== undefined) found.set(serial, Math.min(missing, found.get(serial) ?? missing));
      }
    }
  }

  #serialAt(place: number): string {
    let serial = '';
    for (let at = place * LONGEST_SERIAL; serial.length < LONGEST_SERIAL && this.#serials[at]; at += 1)
      serial += String.fromCharCode(this.#serials[at] as number);
    return serial;
  }
}
