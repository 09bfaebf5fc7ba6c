// The shape of a value is a search key that stays the same under a wrong keyboard layout, a wrong letter case or a
// lookalike character. It records the class of the letter at each position, and a blank for any other character.
// Packs are indexed by the shape of the start of their serial number.

const BLANK = 0;
/** Layouts swap A with Q, and W, Y and Z. M (swapped with punctuation) and I, L and O (like digits) are blanks. */
const LETTER_CLASSES = ['aq', 'wyz', ...'bcdefghjknprstuvx'];
const CLASS_OF = new Map(
  LETTER_CLASSES.flatMap((letters, index) =>
    [...letters, ...letters.toUpperCase()].map((letter) => [letter, index + 1] as const),
  ),
);
const RADIX = LETTER_CLASSES.length + 1;
/** Every issued serial is longer. */
const INDEXED_LENGTH = 10;
const MAX_LOST_ZEROS = 3;
const SCANNER_PREFIX_LENGTH = ']d2'.length;

/** Among 100,000 packs, a shorter part would match some serial by chance too often. */
export const MIN_SERIAL_PART_LENGTH = 6;
/** This is enough for a whole code that was typed into one field. Any further characters are ignored. */
export const MAX_VALUE_LENGTH = 120;

export const classOf = (character: string): number => CLASS_OF.get(character) ?? BLANK;

export function shapeOf(serial: string): number {
  let shape = 0;
  for (let position = 0; position < INDEXED_LENGTH; position += 1)
    shape = shape * RADIX + classOf(serial.charAt(position));
  return shape;
}

export type ShapeRange = readonly [first: number, last: number];

function rangeStartingWith(text: string): ShapeRange {
  const first = shapeOf(text);
  return [first, first + RADIX ** Math.max(0, INDEXED_LENGTH - text.length) - 1];
}

/** The index ranges for a serial number that appears anywhere in this value, or that starts with this value. */
export function shapesIn(value: string, isSerialField: boolean): ShapeRange[] {
  const text = value.slice(0, MAX_VALUE_LENGTH).replace(/[\p{C}\p{Z}]+$/u, '');
  if (text.length < MIN_SERIAL_PART_LENGTH) return [];
  const ranges = [rangeStartingWith(text)];
  if (!isSerialField && text.length < INDEXED_LENGTH) return ranges;
  for (let zeros = 1; zeros <= MAX_LOST_ZEROS; zeros += 1) ranges.push(rangeStartingWith('0'.repeat(zeros) + text));
  const lastStart = Math.max(
    text.length - INDEXED_LENGTH,
    Math.min(SCANNER_PREFIX_LENGTH, text.length - MIN_SERIAL_PART_LENGTH),
  );
  for (let start = 1; start <= lastStart; start += 1) ranges.push(rangeStartingWith(text.slice(start)));
  return ranges;
}
