// A value's shape is what no keyboard, letter case or lookalike changes: the letters that keep their key in every
// layout, each in its place, and a blank for everything else. Packs are indexed by the shape of their serial's start.

const BLANK = 0;
/** A and Q change places, as do W, Y and Z. M moves among the punctuation, and I, L and O pass for digits. */
const LETTER_CLASSES = ['aq', 'wyz', ...'bcdefghjknprstuvx'];
const CLASS_OF = new Map(
  LETTER_CLASSES.flatMap((letters, index) =>
    [...letters, ...letters.toUpperCase()].map((letter) => [letter, index + 1] as const),
  ),
);
const RADIX = LETTER_CLASSES.length + 1;
/** Every issued serial is longer. */
const INDEXED_LENGTH = 10;
const MOST_ZEROS_LOST = 3;
const SCANNER_PREFIX = ']d2'.length;

/** Among 100,000 packs, a shorter piece would match some serial by chance too often. */
export const SHORTEST_SERIAL_PIECE = 6;
/** Room for a whole code typed into one field. Whatever follows is never looked at. */
export const LONGEST_VALUE = 120;

export const classOf = (character: string): number => CLASS_OF.get(character) ?? BLANK;

export function shapeOf(serial: string): number {
  let shape = 0;
  for (let place = 0; place < INDEXED_LENGTH; place += 1) shape = shape * RADIX + classOf(serial.charAt(place));
  return shape;
}

export type ShapeRange = readonly [first: number, last: number];

function rangeStartingWith(text: string): ShapeRange {
  const first = shapeOf(text);
  return [first, first + RADIX ** Math.max(0, INDEXED_LENGTH - text.length) - 1];
}

/** Where to look for a serial that stands anywhere in this value, or whose start the value is. */
export function shapesIn(value: string, isSerialField: boolean): ShapeRange[] {
  const text = value.slice(0, LONGEST_VALUE).replace(/[\p{C}\p{Z}]+$/u, '');
  if (text.length < SHORTEST_SERIAL_PIECE) return [];
  const ranges = [rangeStartingWith(text)];
  if (!isSerialField && text.length < INDEXED_LENGTH) return ranges;
  for (let zeros = 1; zeros <= MOST_ZEROS_LOST; zeros += 1) ranges.push(rangeStartingWith('0'.repeat(zeros) + text));
  const lastStart = Math.max(
    text.length - INDEXED_LENGTH,
    Math.min(SCANNER_PREFIX, text.length - SHORTEST_SERIAL_PIECE),
  );
  for (let start = 1; start <= lastStart; start += 1) ranges.push(rangeStartingWith(text.slice(start)));
  return ranges;
}
