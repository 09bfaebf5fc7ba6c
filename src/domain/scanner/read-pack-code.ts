// Reads the code of any pack into its fields, as pharmacy software does.
import { gtinCheckDigit, lastValidDay, type PackCode } from '../gs1.ts';
import { keyboardsFor, type LayoutPair, typeWith } from '../keyboards/key-maps.ts';
import { GROUP_SEPARATOR, IDENTIFIERS, type Scheme } from '../label.ts';
import { hasWrongPpnCheckDigits } from '../ppn.ts';
import { DIGITS } from '../random.ts';
import { FIELDS } from '../soap/field-types.ts';
import { isAllowed } from '../soap/schema-model.ts';

interface ScannedField {
  identifier: string;
  name: string;
  value: string;
  problem?: string | undefined;
}

export interface PackScan {
  kind: 'pack';
  scheme: Scheme;
  fields: ScannedField[];
  /** The names of the fields that a verification needs and the code lacks. */
  missing: string[];
  /** What arrived in place of the group separator, if it was something else. */
  substitute?: string;
}

interface FieldRule {
  identifier: RegExp;
  name: string;
  /** A field of fixed length needs no separator after it. */
  length?: number;
  check?(value: string): string | undefined;
}

const LONGEST_VALUE = 20;
/** The name of a key, or a character that no value may contain. */
const SUBSTITUTES = /<(?:F\d+|Ctrl\+.)>|[^\w!"%&'()*+,\-./:;<=>?]/gu;
const MOST_SUBSTITUTES = 8;
const NAMES: Record<keyof PackCode, string> = {
  productCode: 'Product code',
  serialNumber: 'Serial number',
  batchId: 'Batch',
  expiryDate: 'Expiry date',
};

function checkGtin(value: string): string | undefined {
  if (!/^\d{14}$/.test(value)) return 'A GTIN has 14 digits.';
  return value.endsWith(gtinCheckDigit(value.slice(0, -1))) ? undefined : 'The check digit is wrong.';
}

function checkDate(value: string): string | undefined {
  return /^\d{6}$/.test(value) && lastValidDay(value) ? undefined : 'This is not a date in the form YYMMDD.';
}

function checkText(value: string): string | undefined {
  if (value.length > LONGEST_VALUE)
    return `It has more than ${LONGEST_VALUE} characters. The separator after it is probably missing.`;
  if (value === '') return 'It is empty.';
  return isAllowed(FIELDS.serialNumber, value)
    ? undefined
    : 'It has a character that a code may not contain. Check the keyboard layout and the separator.';
}

const RULES: Record<Scheme, FieldRule[]> = {
  GTIN: [
    { identifier: /^01/, name: `${NAMES.productCode} (GTIN)`, length: 14, check: checkGtin },
    { identifier: /^21/, name: NAMES.serialNumber, check: checkText },
    { identifier: /^10/, name: NAMES.batchId, check: checkText },
    { identifier: /^17/, name: NAMES.expiryDate, length: 6, check: checkDate },
    { identifier: /^71\d/, name: 'National number (NHRN)', check: checkText },
    { identifier: /^11/, name: 'Production date', length: 6, check: checkDate },
    { identifier: /^1[2356]/, name: 'Another date', length: 6, check: checkDate },
    { identifier: /^20/, name: 'Product variant', length: 2 },
    { identifier: /^3[1-6]\d\d/, name: 'Weight or size', length: 6 },
    { identifier: /^41\d/, name: 'Location', length: 13 },
    { identifier: /^3[07]/, name: 'Quantity' },
    { identifier: /^(22|2[45]\d|[78]\d{3}|9\d)/, name: 'Other data of the manufacturer' },
  ],
  PPN: [
    {
      identifier: /^9N/,
      name: `${NAMES.productCode} (PPN)`,
      check: (value) => (hasWrongPpnCheckDigits(value) ? 'The check digits are wrong.' : checkText(value)),
    },
    { identifier: /^S/, name: NAMES.serialNumber, check: checkText },
    { identifier: /^1T/, name: NAMES.batchId, check: checkText },
    { identifier: /^D/, name: NAMES.expiryDate, check: checkDate },
    { identifier: /^8P/, name: 'GTIN', check: checkGtin },
    { identifier: /^16D/, name: 'Production date' },
    { identifier: /^\d{0,3}[A-Z]/, name: 'Other data of the manufacturer' },
  ],
};

function readFields(part: string, scheme: Scheme): ScannedField[] {
  if (part === '') return [];
  const rule = RULES[scheme].find(({ identifier }) => identifier.test(part));
  if (!rule) return [{ identifier: '', name: 'Not read', value: part, problem: 'It starts with no known identifier.' }];
  const identifier = rule.identifier.exec(part)?.[0] ?? '';
  const end = identifier.length + (rule.length ?? part.length);
  const value = part.slice(identifier.length, end);
  return [{ identifier, name: rule.name, value, problem: rule.check?.(value) }, ...readFields(part.slice(end), scheme)];
}

/** Where the first product code with a right check digit begins, or -1. */
function startOfGtin(text: string): number {
  return [...text.matchAll(/(?=01(\d{14}))/g)].find(([, gtin = '']) => !checkGtin(gtin))?.index ?? -1;
}

/** Leaves out the scanner's prefix and suffix, and the frame of a PPN code. */
function contentOf(scan: string): { scheme: Scheme; content: string } | undefined {
  const text = scan.replace(/^\p{Cc}*(.?d[12])?\p{Cc}*|[\p{Cc} ]+$/giu, '');
  // The text under a barcode has its identifiers in brackets. A serial number may have brackets too, so only there.
  if (/^\((01|10|17|21)\)/.test(text))
    return { scheme: 'GTIN', content: text.replace(/ ?\((\d{2,4})\) ?/g, `${GROUP_SEPARATOR}$1`) };
  if (/^01\d{14}/.test(text) || /^(10|11|17|21|71\d).*01\d{14}/su.test(text)) return { scheme: 'GTIN', content: text };
  const content = text.replace(/^.{0,8}?06\p{Cc}?(?=\d{0,2}[A-Z])/su, (header) =>
    /^\d*[A-Z]/.test(header) ? header : '',
  );
  if (/(^|\p{Cc})9N\w{4}/u.test(content)) return { scheme: 'PPN', content };
  // A scanner can be set to any prefix.
  const start = startOfGtin(text);
  return start >= 0 && start <= LONGEST_VALUE ? { scheme: 'GTIN', content: text.slice(start) } : undefined;
}

function readAsItIs(scan: string): PackScan | undefined {
  const { scheme, content } = contentOf(scan) ?? {};
  if (!scheme || !content) return undefined;
  const fields = content.split(GROUP_SEPARATOR).flatMap((part) => readFields(part, scheme));
  const missing = (Object.keys(NAMES) as (keyof PackCode)[])
    .filter((field) => !fields.some(({ identifier }) => identifier === IDENTIFIERS[scheme][field]))
    .map((field) => NAMES[field].toLowerCase());
  return { kind: 'pack', scheme, fields, missing };
}

/** Gives undefined if the text is neither a GS1 code with a GTIN nor a PPN code. */
export function readPackCode(scan: string): PackScan | undefined {
  const pack = readAsItIs(scan);
  if (pack?.missing.length === 0) return pack;
  for (const substitute of [...new Set(scan.match(SUBSTITUTES))].slice(0, MOST_SUBSTITUTES)) {
    const split = readAsItIs(scan.replaceAll(substitute, GROUP_SEPARATOR));
    if (split?.missing.length === 0 && split.fields.every(({ problem }) => !problem)) return { ...split, substitute };
  }
  return pack;
}

/** Some wrong layouts change every digit. This gives those under which the text holds a GTIN. */
export function layoutsHidingGtin(text: string): LayoutPair[] {
  return keyboardsFor(DIGITS).flatMap(({ type, pairs }) => {
    if (typeWith(type, DIGITS) === DIGITS) return [];
    const digits = new Map(Array.from(DIGITS, (digit) => [type(digit), digit]));
    return startOfGtin(typeWith((each) => digits.get(each) ?? ' ', text)) >= 0 ? pairs : [];
  });
}
