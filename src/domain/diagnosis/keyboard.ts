// A keyboard scanner sends key presses, not characters. The scanner chooses the keys with its own layout, and the
// computer turns them back into characters with the computer's layout.

/** The 48 keys of an ISO keyboard, row by row: first without Shift, then with Shift. */
const LAYOUTS = {
  US: ["`1234567890-=qwertyuiop[]asdfghjkl;'\\\\zxcvbnm,./", '~!@#$%^&*()_+QWERTYUIOP{}ASDFGHJKL:"||ZXCVBNM<>?'],
  UK: ["`1234567890-=qwertyuiop[]asdfghjkl;'#\\zxcvbnm,./", '¬!"£$%^&*()_+QWERTYUIOP{}ASDFGHJKL:@~|ZXCVBNM<>?'],
  'German QWERTZ': [
    '^1234567890ß´qwertzuiopü+asdfghjklöä#<yxcvbnm,.-',
    '°!"§$%&/()=?`QWERTZUIOPÜ*ASDFGHJKLÖÄ\'>YXCVBNM;:_',
  ],
  'French AZERTY': [
    '²&é"\'(-è_çà)=azertyuiop^$qsdfghjklmù*<wxcvbn,;:!',
    '~1234567890°+AZERTYUIOP¨£QSDFGHJKLM%µ>WXCVBN?./§',
  ],
  'Belgian AZERTY': [
    '²&é"\'(§è!çà)-azertyuiop^$qsdfghjklmùµ<wxcvbn,;:=',
    '³1234567890°_AZERTYUIOP¨*QSDFGHJKLM%£>WXCVBN?./+',
  ],
} as const;

type Layout = keyof typeof LAYOUTS;
const LAYOUT_NAMES = Object.keys(LAYOUTS) as Layout[];
const KEY_COUNT = 48;

export interface LayoutPair {
  scanner: Layout;
  computer: Layout;
}

export const LAYOUT_PAIRS: readonly LayoutPair[] = LAYOUT_NAMES.flatMap((scanner) =>
  LAYOUT_NAMES.map((computer) => ({ scanner, computer })),
);

export const isMismatch = ({ scanner, computer }: LayoutPair): boolean => scanner !== computer;

export type KeyMap = (character: string) => string;

export function invertCase(character: string): string {
  const lower = character.toLowerCase();
  // The capital of ß is two letters, and that of µ is Greek. No keyboard types either.
  return lower !== character || /[ßµ]/.test(character) ? lower : character.toUpperCase();
}

/** On Windows, Caps Lock in a QWERTZ or AZERTY layout also shifts the row of digits and some punctuation. */
function capsLockShifts(computer: Layout, key: number): boolean {
  const plain = LAYOUTS[computer][0].charAt(key);
  if (/[a-z]/.test(plain)) return true;
  if (computer === 'US' || computer === 'UK') return false;
  return key > 0 && !(computer === 'German QWERTZ' ? '´<-' : '<').includes(plain);
}

export function keyMap({ scanner, computer }: LayoutPair, capsLock = false): KeyMap {
  const typed = new Map<string, string>();
  for (const [position, character] of [...LAYOUTS[scanner].join('')].entries()) {
    const key = position % KEY_COUNT;
    const shifted = position >= KEY_COUNT !== (capsLock && capsLockShifts(computer, key));
    if (!typed.has(character)) typed.set(character, LAYOUTS[computer][shifted ? 1 : 0].charAt(key));
  }
  return (character) => typed.get(character) ?? character;
}

/** Caps Lock may shift keys as Windows does, invert all letters, or invert only the letters a to z. */
export function capsLockMaps(layouts: LayoutPair, plain: KeyMap): KeyMap[] {
  return [
    keyMap(layouts, true),
    (character) => invertCase(plain(character)),
    (character) => plain(character).replace(/[a-z]/i, invertCase),
  ];
}

export function typeWith(map: KeyMap, text: string): string {
  return Array.from(text, map).join('');
}

/** Names every pair that fits. For example, y and z are swapped in the same way in both directions, for US and UK. */
export function describeLayouts(pairs: readonly LayoutPair[]): string {
  const namesOf = (side: keyof LayoutPair, among: readonly LayoutPair[]): string =>
    [...new Set(among.map((pair) => pair[side]))].join(' or ');
  const groups = new Map<string, LayoutPair[]>();
  for (const pair of pairs) {
    const computers = namesOf(
      'computer',
      pairs.filter(({ scanner }) => scanner === pair.scanner),
    );
    groups.set(computers, [...(groups.get(computers) ?? []), pair]);
  }
  const sides = [...groups].map(([computers, group]) => [namesOf('scanner', group), computers]);
  const [first, second] = sides;
  if (first && second && sides.length === 2 && first[0] === second[1] && first[1] === second[0])
    return `One of them is set to ${first[0]}, the other to ${first[1]}.`;
  const readings = sides.map(([scanners, computers]) => `scanner is set to ${scanners}, the computer to ${computers}`);
  return `The ${readings.join('; or the ')}.`;
}
