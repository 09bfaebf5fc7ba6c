import { invertedLetters, type KeyMap, keyboardsFor, type LayoutPair, typeWith } from '../keyboards/key-maps.ts';
import { PPN_HEADER } from '../label.ts';
import { CHECK_CODES } from './check-codes.ts';

export type LetterCase = 'kept' | 'upper' | 'lower' | 'inverted';

/** A check code as it arrives with some settings of scanner and computer. */
export interface TypedCode {
  code: number;
  parts: string[];
  deadKeys: string;
  /** A piece that arrives just like this. Looking for it quickly excludes most settings. */
  anchor: string;
  letterCase: LetterCase;
  /** Every pair of layouts that gives these parts with this letter case. */
  layouts: LayoutPair[];
  type: KeyMap;
}

const CASES: [LetterCase, KeyMap][] = [
  ['upper', (character) => character.toUpperCase()],
  ['lower', (character) => character.toLowerCase()],
];

/** The longest piece that no dead key can change. */
function anchorOf(parts: string[], deadKeys: string): string {
  const pieces = parts.flatMap((part) =>
    Array.from(part, (each, at) => ([each, part[at - 1]].some((key) => key && deadKeys.includes(key)) ? ' ' : each))
      .join('')
      .split(' '),
  );
  return pieces.reduce((longest, piece) => (piece.length > longest.length ? piece : longest));
}

function listTypedCodes(): TypedCode[] {
  return CHECK_CODES.flatMap(({ parts: printed, scheme }, code) => {
    const [plain, capsLock] = [keyboardsFor(printed.join('')), keyboardsFor(printed.join(''), { capsLock: true })];
    const variants = (letterCase: LetterCase, mapsOf: (type: KeyMap) => KeyMap[], keyboards = plain) =>
      keyboards.flatMap((keyboard) => mapsOf(keyboard.type).map((type) => ({ ...keyboard, type, letterCase })));
    const settings = [
      ...variants('kept', (type) => [type]),
      // The scanner may change the case before it chooses the keys, or the computer may change it afterwards.
      ...CASES.flatMap(([name, change]) =>
        variants(name, (type) => [(each) => type(change(each)), (each) => change(type(each))]),
      ),
      ...variants('inverted', (type) => [type], capsLock),
      ...variants('inverted', invertedLetters),
    ];
    const byResult = new Map<string, TypedCode>();
    for (const { pairs, type, deadKeys, letterCase } of settings) {
      const parts = printed.map((part) => typeWith(type, part));
      const header = scheme === 'PPN' ? typeWith(type, PPN_HEADER.mark) : '';
      const key = [...parts, header, deadKeys, letterCase].join(' ');
      if (!byResult.get(key)?.layouts.push(...pairs))
        byResult.set(key, {
          code,
          parts,
          deadKeys,
          anchor: anchorOf(parts, deadKeys),
          letterCase,
          layouts: [...pairs],
          type,
        });
    }
    return [...byResult.values()];
  });
}

let typedCodes: TypedCode[] | undefined;

/** The codes with the letter case kept come before the others. */
export function allTypedCodes(): readonly TypedCode[] {
  typedCodes ??= listTypedCodes();
  return typedCodes;
}
