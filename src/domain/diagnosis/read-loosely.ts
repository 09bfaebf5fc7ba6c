import { unescapeXml } from './decode.ts';
import { MAX_VALUE_LENGTH, type SentCode } from './sent-code.ts';

/** The text of an element or the value of an attribute, from a request that a parser may have refused. */
export interface LooseValue {
  /** The name without its namespace prefix. */
  name: string;
  /** `raw` is the value as it was written. `text` is the value with its escapes resolved. */
  raw: string;
  text: string;
  isAttribute: boolean;
  isPrefixed: boolean;
  isCdata: boolean;
}

const ELEMENTS =
  'ClientLoginId|UserId|SubUserId|ClientTrxId|RefClientTrxId|RefNMVSTrxId|Language|ProductCode|NHRN|Id|ExpDate|Version|Input';
const ATTRIBUTES = 'sn|scheme|reqType|name|supplier|version';
// Every repetition is bounded, so the time is linear in the request's length.
const VALUE = new RegExp(
  [
    '<!--[^]*?(?:-->|$)',
    '<\\?xml[^>]{0,100}>',
    `<(?:[\\w.-]{1,40}:)?(?<element>${ELEMENTS})(?=(?:\\s[^<>]{0,200})?(?<!/)>(?<content>[^]{0,300}?)</)`,
    // A serial may contain an unescaped quote, so its value ends only where its tag ends.
    `\\s(?<prefix>[\\w.-]{1,40}:)?(?<attribute>${ATTRIBUTES})\\s{0,9}=\\s{0,9}(?<quote>["'])(?<value>[^]{0,300}?)\\k<quote>(?=\\s|/>|>\\s{0,80}<|(?<!sn\\s{0,9}=\\s{0,9}.\\k<value>.)>)`,
  ].join('|'),
  'g',
);

export function readValues(xml: string): LooseValue[] {
  const values: LooseValue[] = [];
  for (const { groups = {} } of xml.matchAll(VALUE)) {
    const { element, content, prefix, attribute, value } = groups;
    const name = element ?? attribute;
    if (!name) continue;
    const raw = content ?? value ?? '';
    const cdata = /^<!\[CDATA\[(.*)]]>$/s.exec(raw)?.[1];
    const text = (cdata ?? unescapeXml(raw)).slice(0, MAX_VALUE_LENGTH);
    values.push({
      name,
      raw: raw.slice(0, MAX_VALUE_LENGTH),
      // The schema allows white space around a date.
      text: name === 'ExpDate' ? text.replace(/^[ \t\r\n]+|[ \t\r\n]+$/g, '') : text,
      isAttribute: !element,
      isPrefixed: Boolean(prefix),
      isCdata: cdata !== undefined,
    });
  }
  return values;
}

export const PLACEHOLDER = '?';
export const PACK_FIELD_OF = new Map<string, keyof SentCode>([
  ['ProductCode', 'productCode'],
  ['Id', 'batchId'],
  ['ExpDate', 'expiryDate'],
  ['sn', 'serialNumber'],
]);

/** Combines each serial number with the last product and batch that came before it. */
export function packsAmong(values: readonly LooseValue[]): SentCode[] {
  const packs: SentCode[] = [];
  let current: SentCode = {};
  for (const { name, text } of values) {
    const field = name === 'scheme' ? name : PACK_FIELD_OF.get(name);
    if (!field) continue;
    current = { ...(field === 'productCode' ? {} : current), [field]: text === PLACEHOLDER ? undefined : text };
    if (field === 'serialNumber' && text !== PLACEHOLDER) packs.push(current);
  }
  return packs;
}
