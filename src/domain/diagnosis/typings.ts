import type { Cause } from './causes.ts';
import {
  capsLockMaps,
  invertCase,
  isMismatch,
  type KeyMap,
  keyMap,
  LAYOUT_PAIRS,
  type LayoutPair,
} from './keyboard.ts';

/** A fault that changes each character separately, such as a wrong layout or Caps Lock. */
export interface Typing {
  causes: Cause[];
  layouts?: LayoutPair;
  matches(held: string, sent: string): boolean;
}

const LOOKALIKES = new Map(Object.entries({ O: '0', o: '0', 0: 'Oo', I: 'l1', l: 'I1', 1: 'Il' }));
const unchanged: KeyMap = (character) => character;
const lower: KeyMap = (character) => character.toLowerCase();
const upper: KeyMap = (character) => character.toUpperCase();

const exactly =
  (map: KeyMap): Typing['matches'] =>
  (held, sent) =>
    map(held) === sent;
const inAnyCase =
  (map: KeyMap): Typing['matches'] =>
  (held, sent) =>
    lower(map(held)) === lower(sent);
const lookalikesOf = (character: string): string[] => [character, ...(LOOKALIKES.get(character) ?? '')];

/** The lookalike characters may have been confused before or after the other fault. */
function withLookalikes({ causes, layouts, matches }: Typing): Typing {
  return {
    causes: [...causes, 'LOOKALIKE_CHARACTER'],
    layouts,
    matches: (held, sent) =>
      LOOKALIKES.has(held) || LOOKALIKES.has(sent)
        ? lookalikesOf(held).some((lookalike) => matches(lookalike, sent)) ||
          lookalikesOf(sent).some((lookalike) => matches(held, lookalike))
        : matches(held, sent),
  };
}

/** Variants of a layout move the same letters but not the same digits and punctuation. */
function lettersOnly(map: KeyMap): KeyMap[] {
  const isLetter = (character: string): boolean => /[a-z]/i.test(character);
  return [
    (character) => (isLetter(character) || isLetter(map(character)) ? map(character) : character),
    (character) => (isLetter(character) && isLetter(map(character)) ? map(character) : character),
  ];
}

interface Mismatch {
  layouts: LayoutPair;
  map: KeyMap;
}

const MISMATCHES = LAYOUT_PAIRS.filter(isMismatch).flatMap((layouts): Mismatch[] => {
  const map = keyMap(layouts);
  const names = [layouts.scanner, layouts.computer];
  const hasVariants = names.includes('US') && (names.includes('German QWERTZ') || names.includes('French AZERTY'));
  return [map, ...(hasVariants ? lettersOnly(map) : [])].map((variant) => ({ layouts, map: variant }));
});

function withCaseFaults({ layouts, map }: Mismatch): Typing[] {
  const after =
    (first: KeyMap): KeyMap =>
    (character) =>
      map(first(character));
  const inverted = [...capsLockMaps(layouts, map), after(invertCase)];
  return [
    ...inverted.map(
      (typed): Typing => ({ causes: ['KEYBOARD_LAYOUT', 'CASE_INVERTED'], layouts, matches: exactly(typed) }),
    ),
    ...[map, after(upper), after(lower)].map(
      (typed): Typing => ({ causes: ['KEYBOARD_LAYOUT', 'CASE_CHANGED'], layouts, matches: inAnyCase(typed) }),
    ),
  ];
}

const FAULTLESS: Typing = { causes: [], matches: exactly(unchanged) };
const ONE_FAULT: Typing[] = [
  ...LAYOUT_PAIRS.filter((pair) => !isMismatch(pair)).map(
    (pair): Typing => ({ causes: ['CASE_INVERTED'], matches: exactly(keyMap(pair, true)) }),
  ),
  { causes: ['CASE_CHANGED'], matches: inAnyCase(unchanged) },
  ...MISMATCHES.map(({ layouts, map }): Typing => ({ causes: ['KEYBOARD_LAYOUT'], layouts, matches: exactly(map) })),
];

export const SIMPLE_TYPINGS: readonly Typing[] = [FAULTLESS, ...ONE_FAULT, withLookalikes(FAULTLESS)];
export const DOUBLE_TYPINGS: readonly Typing[] = [
  ...ONE_FAULT.map(withLookalikes),
  ...MISMATCHES.flatMap(withCaseFaults),
];
