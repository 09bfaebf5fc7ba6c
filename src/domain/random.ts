/** Returns a whole number that is at least 0 and less than `bound`. */
export type Random = (bound: number) => number;

export const DIGITS = '0123456789';
export const UPPER_CASE = 'ABCDEFGHIJKLMNOPQRSTUVWXYZ';
const LOWER_CASE = 'abcdefghijklmnopqrstuvwxyz';
export const ALPHANUMERIC = DIGITS + UPPER_CASE + LOWER_CASE;

export function randomText(random: Random, alphabet: string, length: number): string {
  let text = '';
  while (text.length < length) text += alphabet.charAt(random(alphabet.length));
  return text;
}

/** Random text with at least one character from each `required` alphabet, at random positions. */
export function randomTextWith(random: Random, alphabet: string, length: number, required: readonly string[]): string {
  let text = randomText(random, alphabet, length - required.length);
  for (const choices of required) {
    const position = random(text.length + 1);
    text = text.slice(0, position) + randomText(random, choices, 1) + text.slice(position);
  }
  return text;
}
