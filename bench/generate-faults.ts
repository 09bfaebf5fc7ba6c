// Adds the faults of scanners and software to real packs. It shares no code with the diagnosis that it measures.
import { KEYBOARD_NAMES, retype } from '../tests/support/windows-keyboards.ts';

export interface Pack {
  scheme: string;
  productCode: string;
  batchId: string;
  expiryDate: string;
  serialNumber: string;
}
type Field = Exclude<keyof Pack, 'scheme'>;

/** A request that is being built. */
export interface Draft {
  label: Pack;
  pack: Pack;
  edits: ((xml: string) => string)[];
}

export interface SeededRandom {
  below(bound: number): number;
  pick<T>(choices: ArrayLike<T>): T;
  text(alphabet: string, length: number): string;
}

export function seededRandom(seed: number): SeededRandom {
  let state = seed >>> 0;
  function below(bound: number): number {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * bound);
  }
  const pick = <T>(choices: ArrayLike<T>): T => choices[below(choices.length)] as T;
  return { below, pick, text: (alphabet, length) => Array.from({ length }, () => pick(alphabet)).join('') };
}

const DIGITS = '0123456789';
const ALPHANUMERIC = `${DIGITS}ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz`;
const TEXTS: Field[] = ['batchId', 'serialNumber'];
const FIELDS: Field[] = ['productCode', 'expiryDate', ...TEXTS];
const LOOKALIKES: Record<string, string> = { O: '0', 0: 'O', I: 'l1', l: 'I1', 1: 'Il' };

function change({ pack }: Draft, fields: Field[], alter: (value: string) => string): void {
  for (const field of fields) pack[field] = alter(pack[field]);
}
const oneOrAll = (random: SeededRandom, fields: Field[]): Field[] => (random.below(2) ? fields : [random.pick(fields)]);
const lastDay = (date: string): string =>
  String(new Date(Date.UTC(2000 + Number(date.slice(0, 2)), Number(date.slice(2, 4)), 0)).getUTCDate());

function movedDate(date: string, months: number, days: number): string {
  const [year, month, day] = [date.slice(0, 2), date.slice(2, 4), date.slice(4)].map(Number) as [
    number,
    number,
    number,
  ];
  return new Date(Date.UTC(2000 + year, month - 1 + months, day + days)).toISOString().slice(2, 10).replaceAll('-', '');
}

/** Cuts a value somewhere between its second and its last but one character, and joins it with `edit`. */
function editInside(draft: Draft, random: SeededRandom, edit: (before: string, rest: string) => string): void {
  change(draft, [random.pick([...TEXTS, ...FIELDS])], (value) => {
    const place = 2 + random.below(value.length - 4);
    return edit(value.slice(0, place), value.slice(place));
  });
}

/** The faults are in the order in which they would happen: scanner, parser, database, SOAP client. */
export const FAULT_GENERATORS: Record<string, (draft: Draft, random: SeededRandom) => unknown> = {
  LOOKALIKE_CHARACTER: (draft, random) =>
    change(draft, [random.pick([...TEXTS, ...FIELDS])], (value) => {
      const place = random.pick([...value.matchAll(/[O0Il1]/g)])?.index;
      return value.replace(/./g, (character, at) =>
        at === place ? random.pick(LOOKALIKES[character] ?? '') : character,
      );
    }),
  KEYBOARD_LAYOUT: (draft, random) => {
    const scanner = random.below(3) ? 'US' : random.pick(['German', 'French', 'Belgian French', 'Spanish', 'Italian']);
    const computer = random.pick(KEYBOARD_NAMES);
    change(draft, oneOrAll(random, FIELDS), (value) => retype(value, scanner, computer));
  },
  CASE_INVERTED: (draft, random) =>
    change(draft, oneOrAll(random, TEXTS), (value) =>
      value.replace(/[a-z]/gi, (letter) => (letter < 'a' ? letter.toLowerCase() : letter.toUpperCase())),
    ),
  CASE_CHANGED: (draft, random) => {
    const method = random.pick(['toUpperCase', 'toLowerCase'] as const);
    change(draft, oneOrAll(random, TEXTS), (value) => value.replace(/[a-z]/gi, (letter) => letter[method]()));
  },
  CHARACTER_LOST: (draft, random) =>
    // At the ends, a lost character is a lost zero or a cut.
    editInside(
      draft,
      random,
      (before, [first = '', ...rest]) => before + (/\w/.test(first) ? '' : first) + rest.join(''),
    ),
  CHARACTER_ADDED: (draft, random) =>
    editInside(
      draft,
      random,
      (before, rest) => before + random.pick([rest.charAt(0), random.pick('bcdfgh2345')]) + rest,
    ),
  CHARACTER_CHANGED: (draft, random) =>
    editInside(draft, random, (before, rest) => before + random.pick('½¤#$@') + rest.slice(1)),
  CHARACTERS_SWAPPED: (draft, random) =>
    editInside(draft, random, (before, rest) => before + rest.charAt(1) + rest.charAt(0) + rest.slice(2)),
  SYMBOLS_REMOVED: (draft) => change(draft, ['serialNumber'], (value) => value.replace(/[!-/:-?_]/g, '')),
  URL_ENCODED: (draft, random) => change(draft, oneOrAll(random, TEXTS), encodeURIComponent),
  SPREADSHEET_NUMBER: (draft, random) =>
    change(draft, ['productCode'], (code) => {
      if (code !== draft.label.productCode) return code;
      const short = Number(code).toExponential(random.pick([2, 4, 5]));
      return random.pick([short.toUpperCase(), short.toUpperCase().replace('.', ','), `${Number(code)}.0`]);
    }),
  EXPIRY_SHIFTED: (draft, random) =>
    change(draft, ['expiryDate'], (date) => {
      if (date !== draft.label.expiryDate || date.endsWith('00')) return date;
      const [months, days] = random.pick([
        [0, -1],
        [0, 1],
        [-1, 0],
        [1, 0],
      ] as const);
      return movedDate(date, months, days);
    }),
  EXPIRY_DAY_REWRITTEN: (draft, random) =>
    change(draft, ['expiryDate'], (date) =>
      date === draft.label.expiryDate
        ? random.pick([...['00', '01', lastDay(date)].map((day) => date.slice(0, 4) + day), movedDate(date, 0, 0)])
        : date,
    ),
  EXPIRY_FORMAT: (draft, random) =>
    change(draft, ['expiryDate'], (date) => {
      if (date !== draft.label.expiryDate) return date;
      const [y, m, d] = [date.slice(0, 2), date.slice(2, 4), date.endsWith('00') ? lastDay(date) : date.slice(4)];
      const forms = [`20${y}${m}`, `${m}/${d}/${y}`, `20${y}-${m}-${d}`, `${d}.${m}.20${y}`, `${m}/20${y}`];
      return random.pick([...forms, `${d}${m}${y}`, `20${y}${m}${d}`, `${Number(m)}/${Number(d)}/20${y}`]);
    }),
  LEADING_ZEROS_LOST: (draft, random) =>
    change(draft, oneOrAll(random, ['productCode', 'serialNumber']), (value) => value.replace(/^0+/, '')),
  TRUNCATED: (draft, random) =>
    change(draft, [random.pick<Field>(['productCode', ...TEXTS, ...TEXTS])], (value) =>
      value.slice(0, -1 - random.below(value.length / 2)),
    ),
  MISSING_SEPARATOR: (draft, random) => {
    const { label } = draft;
    const field = random.pick(TEXTS);
    const other = field === 'batchId' ? `21${label.serialNumber}` : `10${label.batchId}`;
    const appended = random.pick([other, `17${label.expiryDate}`, `71${random.below(5)}${random.text(DIGITS, 7)}`]);
    const joined = draft.pack[field] + appended;
    const end = random.pick([Math.max(20, draft.pack[field].length + 4), 60]);
    draft.pack[field] = joined.slice(0, end);
    // A parser that stops at 20 characters takes the rest for the next field.
    if (appended === other && end === 20 && random.below(2))
      draft.pack[field === 'batchId' ? 'serialNumber' : 'batchId'] = joined.slice(end);
  },
  EXTRA_CHARACTERS: (draft, random) => {
    const extra = random.pick([']d2', '\u001d', '\r\n', '\u0002', '\0', '9521234', `x${random.text(ALPHANUMERIC, 2)}`]);
    const field = random.pick(extra === '\r\n' ? TEXTS : FIELDS);
    change(draft, [field], (value) => (random.below(2) ? extra + value : value + extra));
  },
  FIELDS_SWAPPED: ({ pack }, random) => {
    const [first, second] = random.pick<[Field, Field]>([
      ['batchId', 'serialNumber'],
      ['batchId', 'serialNumber'],
      ['productCode', 'serialNumber'],
      ['batchId', 'expiryDate'],
    ]);
    [pack[first], pack[second]] = [pack[second], pack[first]];
  },
  XML_ESCAPING: ({ edits }, random) => {
    const [once, wrong] = random.pick([
      ['&amp;', '&'],
      ['&lt;', '<'],
      ['&quot;', '"'],
      ['&amp;', '&amp;amp;'],
      ['&lt;', '&amp;lt;'],
    ] as const);
    edits.push((xml) => xml.replace(/t:sn="[^"]*"/, (serial) => serial.replaceAll(once, wrong)));
  },
  PLACEHOLDER_LEFT_IN: ({ edits }, random) => {
    const [next, name] = random.pick([
      ['</t:Auth>', 'SubUserId'],
      ['<t:Batch>', 'NHRN'],
    ] as const);
    edits.push((xml) => xml.replace(next, `<!--Optional:--><t:${name}>?</t:${name}>${next}`));
  },
  TRANSACTION_ID: ({ edits }, random) => {
    const uuid = [8, 4, 4, 4, 12].map((length) => random.text('0123456789abcdef', length)).join('-');
    const id = random.pick([uuid, random.text(DIGITS, 1 + random.below(7)), `till_${random.text(DIGITS, 8)}`]);
    edits.push((xml) => xml.replace(/(?<=<t:ClientTrxId>)[^<]*/, id));
  },
  UNQUALIFIED_ATTRIBUTE: ({ edits }, random) => {
    const name = random.pick(['sn', 'scheme', 'name', 'version', '\\w+']);
    edits.push((xml) => xml.replace(new RegExp(` t:(${name})=`, 'g'), ' $1='));
  },
  SOAP_VERSION: ({ edits }) =>
    edits.push((xml) =>
      xml.replace('http://www.w3.org/2003/05/soap-envelope', 'http://schemas.xmlsoap.org/soap/envelope/'),
    ),
};

export type ToXml = (pack: Pack) => string;

/** The client expects digits in these two fields, and so does not escape them. */
export function escapeCodes(pack: Pack): Pack {
  const escaped = (text: string): string => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
  return { ...pack, productCode: escaped(pack.productCode), expiryDate: escaped(pack.expiryDate) };
}

/** A request with every fault in `kinds`. Returns undefined if one of the faults does not change this pack. */
export function requestWithFaults(
  label: Pack,
  kinds: string[],
  random: SeededRandom,
  toXml: ToXml,
): string | undefined {
  const draft: Draft = { label, pack: { ...label }, edits: [] };
  const write = (): string => draft.edits.reduce((xml, edit) => edit(xml), toXml(escapeCodes(draft.pack)));
  let xml = write();
  for (const kind of Object.keys(FAULT_GENERATORS).filter((name) => kinds.includes(name))) {
    FAULT_GENERATORS[kind]?.(draft, random);
    if (write() === xml) return undefined;
    xml = write();
  }
  return xml;
}

function randomLike(field: Field, value: string, random: SeededRandom): string {
  const twoDigits = (from: number, count: number): string => String(from + random.below(count)).padStart(2, '0');
  if (field === 'expiryDate') return twoDigits(0, 100) + twoDigits(1, 12) + twoDigits(0, 32);
  return random.text(field === 'productCode' ? DIGITS : ALPHANUMERIC, value.length);
}

/** Replaces the serial number of a real pack, and sometimes more, with random values of the same length and alphabet. */
export function unrelated(label: Pack, random: SeededRandom): Pack {
  const pack = { ...label };
  for (const field of random.pick<Field[]>([['serialNumber'], ['serialNumber'], TEXTS, FIELDS]))
    pack[field] = randomLike(field, pack[field], random);
  return pack;
}
