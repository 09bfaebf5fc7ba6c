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

/** A way in which characters go wrong one by one. */
export interface Typing {
  causes: Cause[];
  layouts?: LayoutPair;
  gives(held: string, sent: string): boolean;
}

const LOOKALIKES = new Map(Object.entries({ O: '0', o: '0', 0: 'Oo', I: 'l1', l: 'I1', 1: 'Il' }));
const unchanged: KeyMap = (character) => character;
const lower: KeyMap = (character) => character.toLowerCase();
const upper: KeyMap = (character) => character.toUpperCase();

const exactly =
  (map: KeyMap): Typing['gives'] =>
  (held, sent) =>
    map(held) === sent;
const inAnyCase =
  (map: KeyMap): Typing['gives'] =>
  (held, sent) =>
    lower(map(held)) === lower(sent);
const twinsOf = (character: string): string[] => [character, ...(LOOKALIKES.get(character) ?? '')];

/** The confusion may have come before the other fault or after it. */
function withLookalikes({ causes, layouts, gives }: Typing): Typing {
  return {
    causes: [...causes, 'LOOKALIKE_CHARACTER'],
    layouts,
    gives: (held, sent) =>
      LOOKALIKES.has(held) || LOOKALIKES.has(sent)
        ? twinsOf(held).some((twin) => gives(twin, sent)) || twinsOf(sent).some((twin) => gives(held, twin))
        : gives(held, sent),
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
      (typed): Typing => ({ causes: ['KEYBOARD_LAYOUT', 'CASE_INVERTED'], layouts, gives: exactly(typed) }),
    ),
    ...[map, after(upper), after(lower)].map(
      (typed): Typing => ({ causes: ['KEYBOARD_LAYOUT', 'CASE_CHANGED'], layouts, gives: inAnyCase(typed) }),
    ),
  ];
}

const FAULTLESS: Typing = { causes: [], gives: exactly(unchanged) };
const ONE_FAULT: Typing[] = [
  ...LAYOUT_PAIRS.filter((pair) => !isMismatch(pair)).map(
    (pair): Typing => ({ causes: ['CASE_INVERTED'], gives: exactly(keyMap(pair, true)) }),
  ),
  { causes: ['CASE_CHANGED'], gives: inAnyCase(unchanged) },
  ...MISMATCHES.map(({ layouts, map }): Typing => ({ causes: ['KEYBOARD_LAYOUT'], layouts, gives: exactly(map) })),
];

export const SIMPLE_TYPINGS: readonly Typing[] = [FAULTLESS, ...ONE_FAULT, withLookalikes(FAULTLESS)];
export const DOUBLE_TYPINGS: readonly Typing[] = [
  ...ONE_FAULT.map(withLookalikes),
  ...MISMATCHES.flatMap(withCaseFaults),
];
