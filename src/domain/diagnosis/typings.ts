// A typing is a fault that changes each character separately, such as a wrong layout or Caps Lock.
import { LRUCache } from 'lru-cache';
import {
  invertCase,
  invertedLetters,
  isMismatch,
  isUs,
  type Keyboard,
  type KeyMap,
  keyboardsFor,
  keyMap,
  pairNamed,
  typeWith,
} from '../keyboards/key-maps.ts';
import type { Cause } from './causes.ts';
import { COSTS, type Explanation, NO_FAULT } from './explanation.ts';

export interface Typing {
  explanation: Explanation;
  type: KeyMap;
  /** The value after this typing. It is in lower case if the typing `ignoresCase`. */
  typed: string;
  ignoresCase: boolean;
  deadKeys: string;
}

/** So that a single changed character is not blamed on two rare layouts. */
const WITHOUT_US_COST = COSTS.edit - COSTS.cause + 1;
/** Caps Lock changes digits as a wrong layout does. It is blamed for that only if it also changed another field. */
const CAPS_ON_DIGITS_COST = 4;

const unchanged: KeyMap = (character) => character;
const lower: KeyMap = (character) => character.toLowerCase();
const upper: KeyMap = (character) => character.toUpperCase();
const PLAIN: Keyboard = { pairs: [], type: unchanged, deadKeys: '' };

const isLetter = (character: string): boolean => /[a-z]/i.test(character);

/** Some software and remote desktops move the letters of a layout, but not its digits and punctuation. */
const LETTERS_ONLY: Keyboard[] = ['German QWERTZ', 'French AZERTY']
  .flatMap((name) => [pairNamed('US', name), pairNamed(name, 'US')])
  .flatMap((pair) => {
    const map = keyMap(pair);
    const variants: KeyMap[] = [
      (character) => (isLetter(character) || isLetter(map(character)) ? map(character) : character),
      (character) => (isLetter(character) && isLetter(map(character)) ? map(character) : character),
    ];
    return variants.map((type) => ({ pairs: [pair], type, deadKeys: '' }));
  });

const isRight = ({ pairs }: Keyboard): boolean => !pairs.every(isMismatch);

/** One typing for each different result. */
function typingsOn(held: string, keyboards: readonly Keyboard[], causes: Cause[], extraCost = 0): Typing[] {
  const ignoresCase = causes.includes('CASE_CHANGED');
  const byResult = new Map<string, Keyboard & { typed: string }>();
  for (const { pairs, type: exact, deadKeys: allDeadKeys } of keyboards) {
    const type: KeyMap = ignoresCase ? (character) => lower(exact(character)) : exact;
    const typed = typeWith(type, held);
    const deadKeys = allDeadKeys && [...allDeadKeys].filter((key) => typed.includes(key)).join('');
    const known = byResult.get(`${typed} ${deadKeys}`);
    if (known) known.pairs.push(...pairs);
    else byResult.set(`${typed} ${deadKeys}`, { pairs: [...pairs], type, deadKeys, typed });
  }
  return [...byResult.values()].map(({ pairs, ...typing }) => {
    const layouts = causes.includes('KEYBOARD_LAYOUT') ? pairs : [];
    const isRare = layouts.length > 0 && !layouts.some(({ scanner, computer }) => isUs(scanner) || isUs(computer));
    const cost = causes.length * COSTS.cause + extraCost + (isRare ? WITHOUT_US_COST : 0);
    return { ...typing, ignoresCase, explanation: { ...NO_FAULT, causes, cost, layouts } };
  });
}

/** The keyboards with a wrong layout that changes this value, one for each result. */
function wrongLayouts(held: string): Typing[] {
  const whole = typingsOn(held, keyboardsFor(held), ['KEYBOARD_LAYOUT']);
  const partial = typingsOn(held, LETTERS_ONLY, ['KEYBOARD_LAYOUT']);
  const isNew = ({ typed }: Typing): boolean => !whole.some((known) => known.typed === typed);
  return [...whole, ...partial.filter(isNew)].filter(({ typed, deadKeys }) => typed !== held || deadKeys);
}

function withOneFault(held: string): Typing[] {
  const hasLetters = isLetter(held);
  const capsLock = keyboardsFor(held, { capsLock: true }).filter(isRight);
  return [
    ...typingsOn(held, capsLock, ['CASE_INVERTED'], hasLetters ? 0 : CAPS_ON_DIGITS_COST),
    ...(hasLetters ? typingsOn(held, [PLAIN], ['CASE_CHANGED']) : []),
    ...wrongLayouts(held),
  ];
}

function withTwoFaults(held: string): Typing[] {
  if (!isLetter(held)) return [];
  const wrong = [...keyboardsFor(held), ...LETTERS_ONLY].filter((keyboard) => !isRight(keyboard));
  const variants = (mapsOf: (type: KeyMap) => KeyMap[]): Keyboard[] =>
    wrong.flatMap((keyboard) => mapsOf(keyboard.type).map((type) => ({ ...keyboard, type })));
  const inverted = [
    ...keyboardsFor(held, { capsLock: true }).filter((keyboard) => !isRight(keyboard)),
    ...variants((type) => [...invertedLetters(type), (each) => type(invertCase(each))]),
  ];
  // The case may have changed before the keys were chosen, or after they were read.
  const changed = variants((type) => [type, (each) => type(upper(each)), (each) => type(lower(each))]);
  return [
    ...typingsOn(held, inverted, ['KEYBOARD_LAYOUT', 'CASE_INVERTED']),
    ...typingsOn(held, changed, ['KEYBOARD_LAYOUT', 'CASE_CHANGED']),
  ];
}

const BY_FAULT_COUNT = [(held: string) => typingsOn(held, [PLAIN], []), withOneFault, withTwoFaults];
export const FAULT_COUNTS = [0, 1, 2] as const;

/** The packs of a bulk share their batch, product code and date. */
const recent = new LRUCache<string, Typing[]>({ max: 64 });

/** The ways in which exactly this many faults can type the value. */
export function typingsOf(held: string, faultCount: (typeof FAULT_COUNTS)[number]): Typing[] {
  const key = `${faultCount} ${held}`;
  const typings = recent.get(key) ?? BY_FAULT_COUNT[faultCount]?.(held) ?? [];
  recent.set(key, typings);
  return typings;
}
