import { capsLockMaps, keyMap, LAYOUT_PAIRS, type LayoutPair, typeWith } from '../diagnosis/keyboard.ts';
import { GROUP_SEPARATOR, type Scheme } from '../label.ts';
import { ppnOf } from '../ppn.ts';
import { type Frame, readFrame } from './read-frame.ts';

/** `parts` are the texts between a code's separators. Together, the GS1 codes use every character that GS1 allows. */
export const CHECK_CODES: { title: string; scheme: Scheme; parts: string[] }[] = [
  {
    title: 'Letters',
    scheme: 'GTIN',
    parts: ['01095212345432131729110010abcdefghijklmNOPQRST', '21nopqrstuvwxyzUVWXYZ'],
  },
  {
    title: 'Capitals and digits',
    scheme: 'GTIN',
    parts: ['010952123454321321ABCDEFGHIJKLMyz', '100123456789Aq17291100'],
  },
  { title: 'Punctuation', scheme: 'GTIN', parts: ['01095212345432131729110010Zy!"%&\'()*+,9', '21Aq-./:;<=>?_7'] },
  { title: 'PPN', scheme: 'PPN', parts: [`9N${ppnOf('91234560')}`, 'SAqmWyz07', '1TLOT-7_Z', 'D291100'] },
];

const CASES = {
  kept: (text: string) => text,
  upper: (text: string) => text.toUpperCase(),
  lower: (text: string) => text.toLowerCase(),
};

interface ScannerSetting {
  layouts: LayoutPair;
  letterCase: keyof typeof CASES | 'inverted';
  type(text: string): string;
}

const SCANNER_SETTINGS: ScannerSetting[] = LAYOUT_PAIRS.flatMap((layouts): ScannerSetting[] => {
  const plain = keyMap(layouts);
  const cased = Object.entries(CASES).flatMap(([name, change]) =>
    // The scanner may change the case before it chooses the keys, or the computer may change it afterwards.
    [(text: string) => typeWith(plain, change(text)), (text: string) => change(typeWith(plain, text))].map((type) => ({
      layouts,
      letterCase: name as keyof typeof CASES,
      type,
    })),
  );
  return [
    ...cased,
    ...capsLockMaps(layouts, plain).map(
      (map): ScannerSetting => ({ layouts, letterCase: 'inverted', type: (text) => typeWith(map, text) }),
    ),
  ];
});

/** What a scanner did to one of the codes. */
export interface Scan {
  code: number;
  letterCase: ScannerSetting['letterCase'];
  /** Every pair of layouts that fits. */
  layouts: LayoutPair[];
  before: string;
  /** What arrived in place of a group separator. If they differ, it is the first wrong one. */
  separator: string;
  after: string;
  /** Only a PPN code has a frame. */
  frame?: Frame;
}

export const LONGEST_SCAN = 1000;
const MAX_LINES = 12;
const NAMED_CONTROLS: Record<string, number> = {
  NUL: 0,
  STX: 2,
  ETX: 3,
  EOT: 4,
  HT: 9,
  TAB: 9,
  LF: 10,
  CR: 13,
  GS: 29,
  RS: 30,
};
const CONTROL_PICTURES = 0x2400;

/** A text field cannot contain a control character, so each is replaced by its Unicode symbol, such as ␝. */
export function showControls(text: string): string {
  return Array.from(text, (each) =>
    each < ' ' ? String.fromCharCode(CONTROL_PICTURES + each.charCodeAt(0)) : each,
  ).join('');
}

/** Terminal programs write control characters as symbols, as <GS> or \x1d, or show everything in hexadecimal. */
function restoreControls(text: string): string {
  const fromHex = (_: string, hex: string): string => String.fromCharCode(Number.parseInt(hex, 16));
  const plain = text.replace(/[\u2400-\u241f]/g, (picture) =>
    String.fromCharCode(picture.charCodeAt(0) - CONTROL_PICTURES),
  );
  if (/^\s*([\da-f]{2}\s*){30,}$/i.test(plain)) return plain.trim().replace(/([\da-f]{2})\s*/gi, fromHex);
  return plain
    .replace(/\\x([\da-f]{2})/gi, fromHex)
    .replace(/[<[{]([A-Z]{2,3})[>\]}]/g, (written, name) =>
      name in NAMED_CONTROLS ? String.fromCharCode(NAMED_CONTROLS[name] ?? 0) : written,
    );
}

/** The texts before, between and after the parts, or undefined if a part is missing. */
function gapsAround(text: string, parts: string[], type: ScannerSetting['type']): string[] | undefined {
  const gaps: string[] = [];
  let position = 0;
  for (const part of parts) {
    const typed = type(part);
    const start = text.indexOf(typed, position);
    if (start < 0) return undefined;
    gaps.push(text.slice(position, start));
    position = start + typed.length;
  }
  return [...gaps, text.slice(position)];
}

/** Returns undefined if the text does not contain a complete check code under any scanner setting. */
function readScan(text: string): Scan | undefined {
  const fits = CHECK_CODES.flatMap(({ scheme, parts }, code) =>
    SCANNER_SETTINGS.flatMap(({ type, layouts, letterCase }): Scan[] => {
      const gaps = gapsAround(text, parts, type);
      if (!gaps) return [];
      const [before = '', after = ''] = [gaps[0], gaps.at(-1)];
      const separator = gaps.slice(1, -1).find((gap) => gap !== GROUP_SEPARATOR) ?? GROUP_SEPARATOR;
      const scan = { code, letterCase, layouts: [layouts], before, separator, after };
      return [scheme === 'PPN' ? { ...scan, ...readFrame({ before, separator: gaps[1] ?? '', after }, type) } : scan];
    }),
  );
  const [first] = fits;
  return (
    first && {
      ...first,
      layouts: [...new Set(fits.filter(({ code }) => code === first.code).flatMap(({ layouts }) => layouts))],
    }
  );
}

/** A serial port's log may contain several codes, one on each line. */
export function readScans(arrived: string): Scan[] {
  const text = restoreControls(arrived.slice(0, LONGEST_SCAN));
  const byLine = text.split(/(?<=[\r\n])(?![\r\n])/, MAX_LINES).flatMap((line) => readScan(line) ?? []);
  const whole = readScan(text);
  return byLine.length > 1 || !whole ? byLine : [whole];
}
