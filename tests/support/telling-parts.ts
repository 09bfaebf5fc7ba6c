// Reduces an answer of the portal to the parts that could tell a pack's state. Ids, labels and times are left out.
import { unzipSync } from 'fflate';
import { PDF } from './baseline.ts';
import { pdfText } from './read-pdf.ts';

const LONG_WORDS =
  /NMVS_\w+|alertId|(?<![\w+/-])((IN)?ACTIVE|UNKNOWN\w*|WRONG_\w+|\w+_ELSEWHERE|NO.ANSWER|SUPPLIED|DESTROYED|STOLEN|LOCKED|EXPORTED|FREESAMPLE|EXPIRED|RECALLED|WITHDRAWN|FORGED|SUCCESS|ALERT|REFUSED|HIDDEN|PASSED|FAILED)(?![\w+/-])/gi;
/** A random serial number can hold these few letters by chance, so they count only as the portal writes them. */
const SHORT_WORDS = /^OK$|\bOK to supply|(?<![\w-])SBX-/g;

/** These differ between any two suppliers. `values` are the pieces of the label that a diagnosis marks. */
const RANDOM_FIELDS = ['id', 'number', 'values', 'periodMs', 'size', 'bytes'];

const wordsIn = (text) => [LONG_WORDS, SHORT_WORDS].flatMap((words) => text.match(words) ?? []).join(' ');

/** Some exported lists have no fixed order. */
const sorted = (list) =>
  list
    .map((item) => JSON.stringify(item))
    .sort()
    .map((text) => JSON.parse(text));

/** How the calls fall into periods depends on the time, so only their sums are kept. */
function sumsOf(periods) {
  const sums = {};
  for (const [name, count] of periods.flatMap(Object.entries))
    if (name !== 'start') sums[name] = (sums[name] ?? 0) + count;
  return sums;
}

/** Keeps every field, number, flag and length of a list. */
function ofJson(text) {
  return JSON.parse(text, (name, value) => {
    if (RANDOM_FIELDS.includes(name)) return undefined;
    // The captcha's challenge gives its time in seconds. Every other time is a text.
    if (name === 'expiresAt' && typeof value === 'number') return '';
    if (name === 'periods') return sumsOf(value);
    if (Array.isArray(value)) return sorted(value);
    return typeof value === 'string' ? wordsIn(value) : value;
  });
}

export async function tellingParts(bytes, name = '') {
  const start = bytes.subarray(0, 4).toString('latin1');
  // The sample upload has no pages.
  if (start === '%PDF' && !bytes.equals(PDF)) return wordsIn(await pdfText(bytes));
  if (start === 'PK\x03\x04')
    return sorted(
      await Promise.all(Object.entries(unzipSync(bytes)).map(([path, file]) => tellingParts(Buffer.from(file), path))),
    );
  const text = bytes.toString();
  if (name.endsWith('jsonl')) return sorted(text.split('\n').slice(0, -1).map(ofJson));
  return name.endsWith('json') ? ofJson(text) : wordsIn(text);
}
