// A keyboard scanner sends key presses, not characters. The scanner chooses the keys with its own layout, and the
// computer turns them back into characters with the computer's layout.
import { ALPHANUMERIC } from '../random.ts';
import { LAYOUTS, type Layout } from './layout-table.ts';

export interface LayoutPair {
  scanner: Layout;
  computer: Layout;
}

/** Gives an empty text for a key that types nothing. */
export type KeyMap = (character: string) => string;

/** The pairs of layouts that type an alphabet in the same way. */
export interface Keyboard {
  pairs: LayoutPair[];
  type: KeyMap;
  /** The dead keys among the typed characters. */
  deadKeys: string;
}

/** Every character that a batch or a serial number may contain. */
const GS1_CHARACTERS = `${ALPHANUMERIC}!"%&'()*+,-./:;<=>?_`;
const KEY_COUNT = 48;
const NOTHING = ' ';

export const isMismatch = ({ scanner, computer }: LayoutPair): boolean => scanner !== computer;
export const isUs = ({ name }: Layout): boolean => name === 'US';

export function typeWith(map: KeyMap, text: string): string {
  let typed = '';
  for (const character of text) typed += map(character);
  return typed;
}

export function invertCase(character: string): string {
  const lower = character.toLowerCase();
  // The capital of ß is two letters, and that of µ is Greek. No keyboard types either.
  return lower !== character || /[ßµ]/.test(character) ? lower : character.toUpperCase();
}

/** What each key types, first alone, then with Shift, then with AltGr. */
function keysOf({ plain, shift, altGr, capsLockShifts }: Layout, capsLock = false): string {
  if (!capsLock) return plain + shift + altGr;
  const isShifted = (key: number): boolean =>
    invertCase(plain.charAt(key)) === shift[key] || capsLockShifts.includes(plain.charAt(key));
  const level = (own: string, other: string): string =>
    Array.from({ length: KEY_COUNT }, (_, key) => (isShifted(key) ? other : own).charAt(key)).join('');
  return level(plain, shift) + level(shift, plain) + altGr;
}

/** A scanner can be set only to a layout that has all letters and digits on its keys, and needs no dead key for a code. */
function suitsScanners(layout: Layout): boolean {
  const { plain, shift, deadKeys } = layout;
  return (
    [...ALPHANUMERIC].every((character) => (plain + shift).includes(character)) &&
    [...GS1_CHARACTERS].every((character) => keysOf(layout).includes(character) && !deadKeys.includes(character))
  );
}

const WIDESPREAD = ['UK', 'German QWERTZ', 'French AZERTY', 'Belgian AZERTY', 'Italian', 'Spanish'];
const isWidespread = ({ name, variant }: Layout): boolean => !variant && WIDESPREAD.includes(name);

/**
 * Scanners are delivered with the US layout, so it is on one side of nearly every mismatch.
 * With every possible pair, some pair would explain almost any wrong symbol. Lists of pairs are compared by identity.
 */
const PAIRS: readonly LayoutPair[] = LAYOUTS.filter(suitsScanners)
  .flatMap((scanner) => LAYOUTS.map((computer) => ({ scanner, computer })))
  .filter((pair) => !isMismatch(pair) || isUs(pair.scanner) || isUs(pair.computer) || isWidespread(pair.scanner));

export function pairNamed(scannerName: string, computerName: string): LayoutPair {
  return PAIRS.find(
    ({ scanner, computer }) => scanner.name === scannerName && computer.name === computerName,
  ) as LayoutPair;
}

export function keyMap({ scanner, computer }: LayoutPair, capsLock = false): KeyMap {
  const [pressed, typed] = [keysOf(scanner), keysOf(computer, capsLock)];
  const ofAscii = Array.from({ length: 127 }, (_, code) => {
    const character = String.fromCharCode(code);
    return character > NOTHING ? (typed[pressed.indexOf(character)]?.trim() ?? character) : character;
  });
  return (character) => ofAscii[character.charCodeAt(0)] ?? character;
}

function groupPairs(alphabet: string, capsLock: boolean): Keyboard[] {
  const groups = new Map<string, Keyboard>();
  for (const pair of PAIRS) {
    const type = keyMap(pair, capsLock);
    const typed = Array.from(alphabet, type);
    const deadKeys = [...pair.computer.deadKeys].filter((dead) => typed.includes(dead)).join('');
    const key = [...typed, deadKeys].join(' ');
    if (!groups.get(key)?.pairs.push(pair)) groups.set(key, { pairs: [pair], type, deadKeys });
  }
  return [...groups.values()];
}

const grouped = new Map<string, Keyboard[]>();

/** Every way in which this text can be typed. Many pairs type letters and digits alike. */
export function keyboardsFor(text: string, { capsLock = false } = {}): readonly Keyboard[] {
  // The bracket begins a PPN code.
  const alphabet = /^[\da-z]*$/i.test(text) ? ALPHANUMERIC : `${GS1_CHARACTERS}[`;
  const key = `${capsLock} ${alphabet}`;
  const keyboards = grouped.get(key) ?? groupPairs(alphabet, capsLock);
  grouped.set(key, keyboards);
  return keyboards;
}

/** Other systems than Windows do not shift keys for Caps Lock. They invert all letters, or only the letters a to z. */
export function invertedLetters(type: KeyMap): KeyMap[] {
  return [(character) => invertCase(type(character)), (character) => type(character).replace(/[a-z]/i, invertCase)];
}
