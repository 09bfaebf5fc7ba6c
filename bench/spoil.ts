// Spoils real packs as scanners and software do. It shares no code with the diagnosis that it measures.
import { readFileSync } from 'node:fs';

export interface Pack {
  scheme: string;
  productCode: string;
  batchId: string;
  expiryDate: string;
  serialNumber: string;
}
type Field = Exclude<keyof Pack, 'scheme'>;

/** A request in the making. */
export interface Draft {
  label: Pack;
  pack: Pack;
  edits: ((xml: string) => string)[];
}

export interface Dice {
  below(bound: number): number;
  pick<T>(choices: ArrayLike<T>): T;
  text(alphabet: string, length: number): string;
}

export function seededDice(seed: number): Dice {
  let state = seed >>> 0;
  function below(bound: number): number {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * bound);
  }
  const pick = <T>(choices: ArrayLike<T>): T => choices[below(choices.length)] as T;
  return { below, pick, text: (alphabet, length) => Array.from({ length }, () => pick(alphabet)).join('') };
}

/** Each key's plain and shifted character, read from xkeyboard-config's us, gb, de, fr and be. */
const KEYBOARDS: Record<string, string> = JSON.parse(readFileSync(new URL('keyboards.json', import.meta.url), 'utf8'));
export const KEYBOARD_NAMES = Object.keys(KEYBOARDS);

export function retype(text: string, scanner: string, computer: string): string {
  return text.replace(
    /./g,
    (character) => KEYBOARDS[computer]?.[KEYBOARDS[scanner]?.indexOf(character) ?? -1] ?? character,
  );
}

const DIGITS = '0123456789';
const ALPHANUMERIC = `${DIGITS}ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz`;
const TEXTS: Field[] = ['batchId', 'serialNumber'];
const FIELDS: Field[] = ['productCode', 'expiryDate', ...TEXTS];
const TWINS: Record<string, string> = { O: '0', 0: 'O', I: 'l1', l: 'I1', 1: 'Il' };

function change({ pack }: Draft, fields: Field[], spoil: (value: string) => string): void {
  for (const field of fields) pack[field] = spoil(pack[field]);
}
const oneOrAll = (dice: Dice, fields: Field[]): Field[] => (dice.below(2) ? fields : [dice.pick(fields)]);
const lastDay = (date: string): string =>
  String(new Date(Date.UTC(2000 + Number(date.slice(0, 2)), Number(date.slice(2, 4)), 0)).getUTCDate());

/** In the order in which they would happen: in the scanner, in the parser, in the database, in the SOAP client. */
export const SPOILERS: Record<string, (draft: Draft, dice: Dice) => unknown> = {
  LOOKALIKE_CHARACTER: (draft, dice) =>
    change(draft, [dice.pick([...TEXTS, ...FIELDS])], (value) => {
      const place = dice.pick([...value.matchAll(/[O0Il1]/g)])?.index;
      return value.replace(/./g, (character, at) => (at === place ? dice.pick(TWINS[character] ?? '') : character));
    }),
  KEYBOARD_LAYOUT: (draft, dice) => {
    const [scanner, computer] = [dice.pick(KEYBOARD_NAMES), dice.pick(KEYBOARD_NAMES)];
    change(draft, oneOrAll(dice, FIELDS), (value) => retype(value, scanner, computer));
  },
  CASE_INVERTED: (draft, dice) =>
    change(draft, oneOrAll(dice, TEXTS), (value) =>
      value.replace(/[a-z]/gi, (letter) => (letter < 'a' ? letter.toLowerCase() : letter.toUpperCase())),
    ),
  CASE_CHANGED: (draft, dice) => {
    const method = dice.pick(['toUpperCase', 'toLowerCase'] as const);
    change(draft, oneOrAll(dice, TEXTS), (value) => value.replace(/[a-z]/gi, (letter) => letter[method]()));
  },
  EXPIRY_DAY_REWRITTEN: (draft, dice) =>
    change(draft, ['expiryDate'], (date) =>
      /^\d{6}$/.test(date) ? date.slice(0, 4) + dice.pick(['00', '01', lastDay(date)]) : date,
    ),
  EXPIRY_FORMAT: (draft, dice) =>
    change(draft, ['expiryDate'], (date) => {
      if (date !== draft.label.expiryDate) return date;
      const [y, m, d] = [date.slice(0, 2), date.slice(2, 4), date.endsWith('00') ? lastDay(date) : date.slice(4)];
      const forms = [`20${y}${m}`, `${m}/${d}/${y}`, `20${y}-${m}-${d}`, `${d}.${m}.20${y}`, `${m}/20${y}`];
      return dice.pick([...forms, `${d}${m}${y}`, `20${y}${m}${d}`, `${Number(m)}/${Number(d)}/20${y}`]);
    }),
  LEADING_ZEROS_LOST: (draft, dice) =>
    change(draft, oneOrAll(dice, ['productCode', 'serialNumber']), (value) => value.replace(/^0+/, '')),
  TRUNCATED: (draft, dice) =>
    change(draft, [dice.pick<Field>(['productCode', ...TEXTS, ...TEXTS])], (value) =>
      value.slice(0, -1 - dice.below(value.length / 2)),
    ),
  MISSING_SEPARATOR: (draft, dice) => {
    const { label } = draft;
    const field = dice.pick(TEXTS);
    const other = field === 'batchId' ? `21${label.serialNumber}` : `10${label.batchId}`;
    const glued = dice.pick([other, `17${label.expiryDate}`, `71${dice.below(5)}${dice.text(DIGITS, 7)}`]);
    change(draft, [field], (value) => (value + glued).slice(0, dice.pick([Math.max(20, value.length + 4), 60])));
  },
  EXTRA_CHARACTERS: (draft, dice) => {
    const extra = dice.pick([']d2', '\u001d', '\r\n', '\u0002', '\0', '9521234', `x${dice.text(ALPHANUMERIC, 2)}`]);
    const field = dice.pick(extra === '\r\n' ? TEXTS : FIELDS);
    change(draft, [field], (value) => (dice.below(2) ? extra + value : value + extra));
  },
  FIELDS_SWAPPED: ({ pack }, dice) => {
    const [first, second] = dice.pick<[Field, Field]>([
      ['batchId', 'serialNumber'],
      ['batchId', 'serialNumber'],
      ['productCode', 'serialNumber'],
      ['batchId', 'expiryDate'],
    ]);
    [pack[first], pack[second]] = [pack[second], pack[first]];
  },
  XML_ESCAPING: ({ edits }, dice) => {
    const [once, wrong] = dice.pick([
      ['&amp;', '&'],
      ['&lt;', '<'],
      ['&quot;', '"'],
      ['&amp;', '&amp;amp;'],
      ['&lt;', '&amp;lt;'],
    ] as const);
    edits.push((xml) => xml.replace(/t:sn="[^"]*"/, (serial) => serial.replaceAll(once, wrong)));
  },
  PLACEHOLDER_LEFT_IN: ({ edits }, dice) => {
    const [next, name] = dice.pick([
      ['</t:Auth>', 'SubUserId'],
      ['<t:Batch>', 'NHRN'],
    ] as const);
    edits.push((xml) => xml.replace(next, `<!--Optional:--><t:${name}>?</t:${name}>${next}`));
  },
  TRANSACTION_ID: ({ edits }, dice) => {
    const uuid = [8, 4, 4, 4, 12].map((length) => dice.text('0123456789abcdef', length)).join('-');
    const id = dice.pick([uuid, dice.text(DIGITS, 1 + dice.below(7)), `till_${dice.text(DIGITS, 8)}`]);
    edits.push((xml) => xml.replace(/(?<=<t:ClientTrxId>)[^<]*/, id));
  },
  UNQUALIFIED_ATTRIBUTE: ({ edits }, dice) => {
    const name = dice.pick(['sn', 'scheme', 'name', 'version', '\\w+']);
    edits.push((xml) => xml.replace(new RegExp(` t:(${name})=`, 'g'), ' $1='));
  },
  SOAP_VERSION: ({ edits }) =>
    edits.push((xml) =>
      xml.replace('http://www.w3.org/2003/05/soap-envelope', 'http://schemas.xmlsoap.org/soap/envelope/'),
    ),
};

export type ToXml = (pack: Pack) => string;

/** The client expects digits in these two fields, and so does not escape them. */
function escapeCodes(pack: Pack): Pack {
  const escaped = (text: string): string => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
  return { ...pack, productCode: escaped(pack.productCode), expiryDate: escaped(pack.expiryDate) };
}

/** A request spoiled by each of `kinds`; none if one of them leaves this pack as it was. */
export function spoil(label: Pack, kinds: string[], dice: Dice, toXml: ToXml): string | undefined {
  const draft: Draft = { label, pack: { ...label }, edits: [] };
  const write = (): string => draft.edits.reduce((xml, edit) => edit(xml), toXml(escapeCodes(draft.pack)));
  let xml = write();
  for (const kind of Object.keys(SPOILERS).filter((name) => kinds.includes(name))) {
    SPOILERS[kind]?.(draft, dice);
    if (write() === xml) return undefined;
    xml = write();
  }
  return xml;
}

function randomLike(field: Field, value: string, dice: Dice): string {
  const twoDigits = (from: number, count: number): string => String(from + dice.below(count)).padStart(2, '0');
  if (field === 'expiryDate') return twoDigits(0, 100) + twoDigits(1, 12) + twoDigits(0, 32);
  return dice.text(field === 'productCode' ? DIGITS : ALPHANUMERIC, value.length);
}

/** Values of the same length and alphabet that come from no pack: in one field of a real pack, in two, or in all. */
export function unrelated(label: Pack, dice: Dice): Pack {
  const pack = { ...label };
  for (const field of dice.pick([...FIELDS.map((one) => [one]), TEXTS, FIELDS]))
    pack[field] = randomLike(field, pack[field], dice);
  return pack;
}
