import {
  describeLayouts,
  invertCase,
  isMismatch,
  type KeyMap,
  keyMap,
  LAYOUT_PAIRS,
  type LayoutPair,
  typeWith,
} from './diagnosis/keyboard.ts';
import { spellOut } from './diagnosis/visible.ts';
import { GROUP_SEPARATOR } from './gs1.ts';

/** A code's `parts` stand on either side of its one separator. Between them, the codes hold all that GS1 allows. */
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

interface Setting {
  layouts: LayoutPair;
  letterCase: keyof typeof CASES | 'inverted';
  type(text: string): string;
}

const SETTINGS: Setting[] = LAYOUT_PAIRS.flatMap((layouts): Setting[] => {
  const [plain, locked] = [keyMap(layouts), keyMap(layouts, true)];
  const cased = Object.entries(CASES).flatMap(([name, change]) =>
    // The scanner may change the case before it picks its keys, or the computer after.
    [(text: string) => typeWith(plain, change(text)), (text: string) => change(typeWith(plain, text))].map((type) => ({
      layouts,
      letterCase: name as keyof typeof CASES,
      type,
    })),
  );
  const inverted: KeyMap[] = [
    locked,
    (character) => invertCase(plain(character)),
    (character) => plain(character).replace(/[a-z]/i, invertCase),
  ];
  return [
    ...cased,
    ...inverted.map((map): Setting => ({ layouts, letterCase: 'inverted', type: (text) => typeWith(map, text) })),
  ];
});

/** What a scanner did to one of the codes. */
export interface Scan {
  code: number;
  letterCase: Setting['letterCase'];
  /** Every pair that fits. */
  layouts: LayoutPair[];
  before: string;
  separator: string;
  after: string;
}

export const LONGEST_SCAN = 1000;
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

/** A text field cannot hold a control character, but it can hold its picture. */
export function showControls(text: string): string {
  return Array.from(text, (each) =>
    each < ' ' ? String.fromCharCode(CONTROL_PICTURES + each.charCodeAt(0)) : each,
  ).join('');
}

/** Terminal programs write control characters as pictures, as <GS> or \x1d, or show everything in hexadecimal. */
export function restoreControls(text: string): string {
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

/** Undefined if the text is none of the codes, whole, under any setting. */
export function readScan(arrived: string): Scan | undefined {
  const text = restoreControls(arrived.slice(0, LONGEST_SCAN));
  const fits = CHECK_CODES.flatMap(({ parts }, code) =>
    SETTINGS.flatMap(({ type, layouts, letterCase }) => {
      const [head, tail] = [type(parts[0]), type(parts[1])];
      const start = text.indexOf(head);
      const resumes = start < 0 ? -1 : text.indexOf(tail, start + head.length);
      if (resumes < 0) return [];
      const [before, separator, after] = [
        text.slice(0, start),
        text.slice(start + head.length, resumes),
        text.slice(resumes + tail.length),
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

export interface Verdict {
  topic: string;
  tone: 'good' | 'warn' | 'bad';
  finding: string;
  /** The setting to change. */
  remedy?: string;
}

type Judge = (scans: readonly Scan[]) => Omit<Verdict, 'topic'>;

const letterCase: Judge = (scans) => {
  const wrong = scans.find((scan) => scan.letterCase !== 'kept')?.letterCase;
  if (!wrong) return { tone: 'good', finding: 'Capital and small letters arrive as they are printed.' };
  if (wrong === 'inverted')
    return {
      tone: 'bad',
      finding: 'Capitals arrive as small letters, and small letters as capitals: Caps Lock is on.',
      remedy: 'Switch Caps Lock off. So that it cannot happen again, turn on “Caps Lock override” in the scanner.',
    };
  return {
    tone: 'bad',
    finding: `Every letter arrives as a ${wrong === 'upper' ? 'capital' : 'small letter'}.`,
    remedy: 'Set the scanner’s “Case conversion” to “None”.',
  };
};

const layout: Judge = (scans) => {
  const wrong = scans.filter(({ layouts }) => layouts.every(isMismatch));
  if (!wrong[0]) return { tone: 'good', finding: 'Letters, digits and signs arrive on the right keys.' };
  const agreed = wrong[0].layouts.filter((pair) => scans.every(({ layouts }) => layouts.includes(pair)));
  return {
    tone: 'bad',
    finding: `Scanner and computer expect different keyboards, so some characters arrive as others. ${describeLayouts(agreed.length > 0 ? agreed : wrong[0].layouts)}`,
    remedy: 'Set the scanner’s “Keyboard country” to the keyboard that this computer uses.',
  };
};

const separator: Judge = (scans) => {
  const wrong = scans.find((scan) => scan.separator !== GROUP_SEPARATOR)?.separator;
  if (wrong === undefined)
    return { tone: 'good', finding: 'The invisible mark between batch and serial number arrives.' };
  const remedy = 'Set the scanner to send the “Group separator” (also called GS or FNC1) as ASCII 29.';
  return wrong === ''
    ? {
        tone: 'bad',
        finding: 'The invisible mark between batch and serial number is missing, so the two run together.',
        remedy,
      }
    : {
        tone: 'warn',
        finding: `The invisible mark between batch and serial number arrives as ${spellOut(wrong)}.`,
        remedy: `${remedy} Leave it only if your software’s supplier asks for this character.`,
      };
};

const prefix: Judge = (scans) => {
  const scan = scans.find(({ before }) => before !== '');
  if (!scan) return { tone: 'good', finding: 'Nothing is added before the code.' };
  const identifiers = [']d2', ']d1', ']D2', ...scan.layouts.map((pair) => typeWith(keyMap(pair), ']d2'))];
  const isIdentifier = identifiers.some((each) => scan.before.toLowerCase().endsWith(each.toLowerCase()));
  return {
    tone: 'warn',
    finding: `The scanner adds ${spellOut(scan.before)} before the code${isIdentifier ? ', which names the kind of barcode' : ''}.`,
    remedy: `Turn off ${isIdentifier ? '“Transmit code ID” (also called AIM ID)' : '“Prefix”'} in the scanner, unless your software’s supplier asks for it.`,
  };
};

const suffix: Judge = (scans) => {
  const endings = scans.map(({ after }) => after).filter(Boolean);
  const odd = endings.find((ending) => !/^(\r\n?|\n)$/.test(ending));
  if (endings.length === 0) return { tone: 'good', finding: 'Nothing is added after the code.' };
  if (!odd) return { tone: 'good', finding: 'The scanner presses Enter after the code, as most software expects.' };
  return {
    tone: 'warn',
    finding: `The scanner adds ${odd === '\t' ? 'a Tab' : spellOut(odd)} after the code.`,
    remedy: 'Set the scanner’s “Suffix” to Enter alone, unless your software’s supplier asks for something else.',
  };
};

const JUDGES = {
  'Capital and small letters': letterCase,
  'Keyboard layout': layout,
  Separator: separator,
  'Before the code': prefix,
  'After the code': suffix,
};

export function judgeScans(scans: readonly Scan[]): Verdict[] {
  return Object.entries(JUDGES).map(([topic, judge]) => ({ topic, ...judge(scans) }));
}
