import { capsLockMaps, keyMap, LAYOUT_PAIRS, type LayoutPair, typeWith } from '../diagnosis/keyboard.ts';

/** `parts` are the texts before and after a code's separator. Together, the codes use every character GS1 allows. */
export const CHECK_CODES = [
  { title: 'Letters', parts: ['01095212345432131729110010abcdefghijklmNOPQRST', '21nopqrstuvwxyzUVWXYZ'] },
  { title: 'Capitals and digits', parts: ['010952123454321321ABCDEFGHIJKLMyz', '100123456789Aq17291100'] },
  { title: 'Punctuation', parts: ['01095212345432131729110010Zy!"%&\'()*+,9', '21Aq-./:;<=>?_7'] },
] as const;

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
  separator: string;
  after: string;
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

/** Returns undefined if the text does not contain a complete check code under any scanner setting. */
function readScan(text: string): Scan | undefined {
  const fits = CHECK_CODES.flatMap(({ parts }, code) =>
    SCANNER_SETTINGS.flatMap(({ type, layouts, letterCase }) => {
      const [head, tail] = [type(parts[0]), type(parts[1])];
      const start = text.indexOf(head);
      const tailStart = start < 0 ? -1 : text.indexOf(tail, start + head.length);
      if (tailStart < 0) return [];
      const [before, separator, after] = [
        text.slice(0, start),
        text.slice(start + head.length, tailStart),
        text.slice(tailStart + tail.length),
      ];
      return [{ code, letterCase, layouts: [layouts], before, separator, after }];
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
