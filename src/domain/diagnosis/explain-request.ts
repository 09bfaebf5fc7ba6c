import { countOf } from '../format-count.ts';
import { describeLayouts } from '../keyboards/describe-layouts.ts';
import { CLIENT_LOGIN_ID, SOAP_NAMESPACE } from '../operations.ts';
import type { Hidden, ReturnCode } from '../return-codes.ts';
import { FIELDS } from '../soap/field-types.ts';
import { isAllowed } from '../soap/schema-model.ts';
import { SOAP_11_NAMESPACE } from '../soap/xml.ts';
import type { Cause, Finding } from './causes.ts';
import { explainValue } from './explain-value.ts';
import { UNEXPLAINED } from './explanation.ts';
import { type LooseValue, PACK_FIELD_OF, PLACEHOLDER, packsAmong, readValues } from './read-loosely.ts';
import type { SentCode } from './sent-code.ts';

export interface LoggedRequest {
  /** The request, with its passwords masked. */
  xml: string;
  returnCode: ReturnCode | Hidden;
  /** The error message of the parser or of the schema check. */
  detail: string | null;
  /** The user whose certificate came with the request. */
  userId: string;
}

/** These refusals show only in the error message. */
const REFUSALS: [Cause, RegExp][] = [
  ['CHARACTER_ENCODING', /^Line \d+, column \d+: wrong character encoding/],
  ['COMPRESSION', /^The Content-Encoding/],
  ['MTOM', /^The request is an MTOM/],
  ['HEADER_NOT_UNDERSTOOD', /^Line \d+, column \d+: The header "[^"]*" is marked mustUnderstand/],
  ['XSI_ATTRIBUTE', /^Line \d+, column \d+: \S+ has "?xsi:/],
];
const UNESCAPED_MARKUP = /&(?!(?:amp|lt|gt|quot|apos|#\d+|#x[\da-fA-F]+);)|</;
const FORMATTED_DATE = /^(\d{1,4}([-/.])\d{1,2}\2\d{1,4}|\d{1,2}[-/.]20\d\d|20\d\d[-/.]\d{1,2}|20\d\d[01]\d[0-3]\d)$/;
/** One fault can occur thousands of times in a bulk. */
const FINDINGS_PER_CAUSE = 3;
const MAX_PACKS = 20;

const isXmlRefusal = (code: LoggedRequest['returnCode']): boolean =>
  code === 'NMVS_TE_XM_01' || code === 'NMVS_TE_XM_02';

/** This check is fast enough to run before each answer, so the diagnosis need not read every successful request. */
export const mayContainPlaceholder = (xml: string): boolean => /[>"']\?[<"']/.test(xml);

function explainRefusedValue(value: LooseValue, returnCode: LoggedRequest['returnCode']): Finding[] {
  const { name, raw, text, isAttribute, isPrefixed, isCdata } = value;
  const place = { field: PACK_FIELD_OF.get(name) ?? name, sent: text };
  const findings: Finding[] = [];
  const hasUnescapedMarkup = UNESCAPED_MARKUP.test(raw) || (name === 'sn' && raw.includes('"'));
  if (returnCode === 'NMVS_TE_XM_01' && !isCdata && hasUnescapedMarkup && raw.length < 100)
    findings.push({
      cause: 'XML_ESCAPING',
      ...place,
      sent: raw,
      note: 'The value contains &, < or " without escaping.',
    });
  if (isAttribute && !isPrefixed)
    findings.push({ cause: 'UNQUALIFIED_ATTRIBUTE', note: `Write ns1:${name}="…" instead of ${name}="…".` });
  const isTransactionId = name.endsWith('TrxId');
  // Free text may contain line breaks and tabs, but a code may not.
  const isCode = isTransactionId || PACK_FIELD_OF.has(name);
  if ((isCode ? /\p{Cc}|^ | $/u : /[^\P{Cc}\t\r\n]/u).test(text))
    findings.push({ cause: 'EXTRA_CHARACTERS', ...place });
  const visible = text.replace(/\p{Cc}/gu, '').trim();
  if (isTransactionId && text !== PLACEHOLDER && !isAllowed(FIELDS.trxId, visible))
    findings.push({
      cause: 'TRANSACTION_ID',
      ...place,
      note: `${name} has ${countOf(visible.length, 'character')}.`,
    });
  if (name === 'ExpDate' && FORMATTED_DATE.test(text)) findings.push({ cause: 'EXPIRY_FORMAT', ...place });
  return findings;
}

function explainRefusal({ xml, returnCode, detail }: LoggedRequest, values: LooseValue[]): Finding[] {
  const [cause] = REFUSALS.find(([, message]) => message.test(detail ?? '')) ?? [];
  // What looks like a faulty value may then be a part of a MIME or SOAP header.
  if (cause) return [{ cause }];
  const findings = values.flatMap((value) => explainRefusedValue(value, returnCode));
  const envelope = /<(?:[\w.-]{1,40}:)?Envelope\s[^>]{0,2000}/.exec(xml.slice(0, 4000))?.[0] ?? '';
  if (envelope.includes(SOAP_11_NAMESPACE) && !envelope.includes(SOAP_NAMESPACE))
    findings.unshift({
      cause: 'SOAP_VERSION',
      field: 'Envelope namespace',
      sent: SOAP_11_NAMESPACE,
      held: SOAP_NAMESPACE,
    });
  if (detail?.includes('the password is not well-formed') && findings.length === 0 && /Password>\*+<\//.test(xml))
    findings.push({ cause: 'XML_ESCAPING', note: 'The password is the value that could not be read.' });
  return findings;
}

function explainLogin({ userId }: LoggedRequest, values: LooseValue[]): Finding[] {
  return Object.entries({ ClientLoginId: CLIENT_LOGIN_ID, UserId: userId }).flatMap(([field, held]) => {
    const sent = values.find(({ name }) => name === field)?.text ?? held;
    const explanations = explainValue({ sent, held, minLength: Math.min(held.length, 6) });
    // An id has only capitals, so small letters need not come from Caps Lock.
    const { causes, layouts, notes } =
      explanations.find((each) => !each.causes.includes('CASE_INVERTED')) ?? explanations[0] ?? UNEXPLAINED;
    return causes.map((cause) => {
      const note = cause === 'KEYBOARD_LAYOUT' ? describeLayouts(layouts, []) : notes[cause];
      return { cause, field, sent, held, note };
    });
  });
}

/** A replaced certificate gets the same code, but then the request names the certificate's own user. */
function explainCertificate({ userId: held }: LoggedRequest, values: LooseValue[]): Finding[] {
  const sent = values.find(({ name }) => name === 'UserId')?.text ?? held;
  return sent === held ? [] : [{ cause: 'CERTIFICATE_OF_ANOTHER_USER', field: 'UserId', sent, held }];
}

function fitsSchema(pack: SentCode): boolean {
  return [...PACK_FIELD_OF.values()].every((field) => {
    const value = pack[field];
    return typeof value !== 'string' || isAllowed(FIELDS[field], value);
  });
}

/** Finds the faults of the request as a whole. If its XML was refused, also returns the packs to diagnose. */
export function explainRequest(request: LoggedRequest): { findings: Finding[]; packs: SentCode[] } {
  const values = readValues(request.xml);
  const wasRefused = isXmlRefusal(request.returnCode);
  const all: Finding[] = [
    ...(wasRefused ? explainRefusal(request, values) : []),
    ...(request.returnCode === 'NMVS_FE_AU_01' ? explainLogin(request, values) : []),
    ...(request.returnCode === 'NMVS_FE_PKI_06' ? explainCertificate(request, values) : []),
    ...values
      .filter(({ text }) => text === PLACEHOLDER)
      .map(({ name, text }): Finding => ({ cause: 'PLACEHOLDER_LEFT_IN', field: name, sent: text })),
  ];
  const counts = new Map<string, number>();
  const findings = all.filter(({ cause }) => {
    counts.set(cause, (counts.get(cause) ?? 0) + 1);
    return (counts.get(cause) ?? 0) <= FINDINGS_PER_CAUSE;
  });
  const packs = wasRefused ? packsAmong(values) : [];
  const invalid = packs.filter((pack) => !fitsSchema(pack));
  return { findings, packs: (invalid.length > 0 ? invalid : packs).slice(0, MAX_PACKS) };
}
