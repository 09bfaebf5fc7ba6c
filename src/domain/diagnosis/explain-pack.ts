// First decides which pack was meant, by its serial number. Then each field is explained alone, so that a field
// without an explanation does not hide that of another.
import { describeLayouts } from '../keyboards/describe-layouts.ts';
import { IDENTIFIERS, type Label } from '../label.ts';
import { CAUSE_NAMES, type Cause, type Finding } from './causes.ts';
import { decodings } from './decode.ts';
import { explainExpiry } from './explain-expiry.ts';
import { explainProductCode } from './explain-product-code.ts';
import { explainValue } from './explain-value.ts';
import {
  COST_MARGIN,
  COSTS,
  combine,
  type Explanation,
  likeliest,
  NO_FAULT,
  UNEXPLAINED,
  withCause,
} from './explanation.ts';
import { keysBeforeLayouts, searchKey } from './search-key.ts';
import { PACK_FIELDS, type PackField, type SentCode, sentValue } from './sent-code.ts';
import { MIN_SERIAL_PART_LENGTH } from './serial-index.ts';

export type BatchCode = Omit<Label, 'serialNumber' | 'nhrn'>;

export interface Circumstances {
  /** The batches that a same-batch bulk may have named. */
  bulkBatches?: readonly BatchCode[] | undefined;
  /** The supplier's countries, whose keyboard layouts are the likeliest. */
  countries?: readonly string[];
}

/** For each field, its likeliest explanations. A list is empty if the value does not resemble the label's. */
type Options = Record<PackField, Explanation[]>;

/** One way to see the whole code. */
interface Reading {
  options: Options;
  /** The values that the options compare, if they are not those that were sent and those of the label. */
  compared?: { sent: SentCode; label: Label };
  /** The fault that made them differ, and its fields. */
  fault?: { cause: Cause; fields: readonly PackField[] };
}

interface Choice {
  cost: number;
  explanations: Explanation[];
  reading: Reading;
}

const MIN_LENGTHS = { serialNumber: MIN_SERIAL_PART_LENGTH, batchId: 2, productCode: 6, expiryDate: 3 };
const EXPLAINERS = {
  serialNumber: explainValue,
  batchId: explainValue,
  productCode: explainProductCode,
  expiryDate: explainExpiry,
};
const SWAPS = PACK_FIELDS.flatMap((first, index) =>
  PACK_FIELDS.slice(index + 1).map((second) => [first, second] as const),
);
/** A value with one more field joined to it. Each swap compares two fields again, which is slow for longer texts. */
const LONGEST_SWAPPED_VALUE = 42;
const SETTINGS: Cause[] = ['CASE_INVERTED', 'CASE_CHANGED', 'KEYBOARD_LAYOUT'];
const SPLIT_WRONGLY = withCause(NO_FAULT, 'MISSING_SEPARATOR');

function explainField(field: PackField, sent: SentCode, label: Label): Explanation[] {
  const held = label[field];
  const value = sentValue(sent, field) ?? held;
  if (value === held) return [NO_FAULT];
  const comparison = { held, minLength: MIN_LENGTHS[field], label, identifier: IDENTIFIERS[label.scheme][field] };
  return likeliest(
    decodings(value).flatMap(({ text, explanation }) =>
      EXPLAINERS[field]({ ...comparison, sent: text }).map((rest) => combine(explanation, rest)),
    ),
  );
}

/** It compares search keys, because the letter case or the layout may be wrong too. */
function startsInAnotherField(field: PackField, sent: SentCode, label: Label): boolean {
  const start = searchKey(IDENTIFIERS[label.scheme][field]) + searchKey(label[field]).slice(0, MIN_SERIAL_PART_LENGTH);
  return PACK_FIELDS.some((other) => {
    const text = sentValue(sent, other) ?? '';
    if (text.length <= start.length || text === label[other]) return false;
    return searchKey(text).includes(start) || keysBeforeLayouts(text).some((key) => key.includes(start));
  });
}

/** Without a separator, a field's start or all of it is in the field before, and it has only what was left over. */
function isLeftOver(field: PackField, sent: SentCode, label: Label, options: Options): boolean {
  const [value, held] = [sentValue(sent, field), label[field]];
  if (value === undefined || value === held) return false;
  if (value === '' && startsInAnotherField(field, sent, label)) return true;
  return PACK_FIELDS.some((other) => {
    const { joined } = options[other][0] ?? NO_FAULT;
    if (joined?.field !== field || joined.length < MIN_LENGTHS[field]) return false;
    return value === '' || Math.abs(joined.length + value.length - held.length) <= 1;
  });
}

function optionsFor(sent: SentCode, label: Label, known: Partial<Options> = {}): Options {
  const entries = PACK_FIELDS.map((field) => [field, known[field] ?? explainField(field, sent, label)]);
  const options: Options = Object.fromEntries(entries);
  for (const field of PACK_FIELDS) if (isLeftOver(field, sent, label, options)) options[field] = [SPLIT_WRONGLY];
  return options;
}

function readingsOf(sent: SentCode, label: Label, bulkBatches: readonly BatchCode[]): Reading[] {
  const direct = optionsFor(sent, label);
  const isUnknown = (field: PackField): boolean => Boolean(sent[field]) && direct[field].length === 0;
  const maySwap = (field: PackField): boolean =>
    isUnknown(field) && (sent[field]?.length ?? 0) <= LONGEST_SWAPPED_VALUE;
  const swapped = SWAPS.filter((fields) => fields.every(maySwap)).flatMap((fields): Reading[] => {
    const [first, second] = fields;
    const code = { ...sent, [first]: sent[second], [second]: sent[first] };
    const ofFirst = explainField(first, code, label);
    if (ofFirst.length === 0) return [];
    const options = optionsFor(code, label, { ...direct, [first]: ofFirst, [second]: undefined });
    if (fields.some((field) => options[field].length === 0)) return [];
    return [{ options, compared: { sent: code, label }, fault: { cause: 'FIELDS_SWAPPED', fields } }];
  });
  const mixed = (isUnknown('batchId') ? bulkBatches : []).flatMap((batch): Reading[] => {
    const ofBulk = { ...batch, serialNumber: label.serialNumber, nhrn: label.nhrn };
    const options = optionsFor(sent, ofBulk, { serialNumber: direct.serialNumber });
    if (options.batchId.length === 0) return [];
    return [{ options, compared: { sent, label: ofBulk }, fault: { cause: 'MIXED_BATCHES', fields: ['batchId'] } }];
  });
  return [{ options: direct }, ...swapped, ...mixed].filter(({ options }) => options.serialNumber.length > 0);
}

/** A setting that shows in several fields is paid for once. Of two equal costs, the cause earlier in the table wins. */
function costOf(explanations: Explanation[]): number {
  const causes = explanations.flatMap(({ causes }) => causes);
  const settings = causes.filter((cause) => SETTINGS.includes(cause));
  const order = [...new Set(causes)].reduce((sum, cause) => sum + CAUSE_NAMES.indexOf(cause), 0) / 1000;
  const total = explanations.reduce((sum, { cost }) => sum + cost, 0);
  return total - (settings.length - new Set(settings).size) * COSTS.cause + order;
}

function choicesOf(reading: Reading): Choice[] {
  let choices: Explanation[][] = [[]];
  for (const field of PACK_FIELDS) {
    const options = reading.options[field].length > 0 ? reading.options[field] : [UNEXPLAINED];
    choices = choices.flatMap((chosen) => options.map((explanation) => [...chosen, explanation]));
  }
  const ofReading = reading.fault ? COSTS.cause : 0;
  return choices.map((explanations) => ({ explanations, reading, cost: ofReading + costOf(explanations) }));
}

/** Names the layouts that fit every field, or else those that fit the first. */
function layoutNote(explanations: Explanation[], countries: readonly string[]): string {
  const [first = [], ...others] = explanations.map(({ layouts }) => layouts).filter(({ length }) => length > 0);
  const fitting = others.map((layouts) => new Set(layouts));
  const agreed = first.filter((pair) => fitting.every((layouts) => layouts.has(pair)));
  return describeLayouts(agreed.length > 0 ? agreed : first, countries);
}

function toFindings(choice: Choice, asSent: SentCode, own: Label, countries: readonly string[]): Finding[] {
  const { explanations, reading } = choice;
  const { fault, compared: { sent, label } = { sent: asSent, label: own } } = reading;
  const findings: Finding[] = (fault?.fields ?? []).map((field) => ({
    cause: fault?.cause as Cause,
    field,
    sent: sentValue(asSent, field),
    held: own[field],
  }));
  if (sent.scheme && sent.scheme !== label.scheme)
    findings.push({ cause: 'WRONG_SCHEME', field: 'scheme', sent: sent.scheme, held: label.scheme });
  for (const [index, field] of PACK_FIELDS.entries()) {
    const { causes, notes } = explanations[index] ?? NO_FAULT;
    const place = { field, sent: sentValue(sent, field), held: label[field] };
    findings.push(...causes.map((cause) => ({ cause, ...place, note: notes[cause] || undefined })));
  }
  const ofLayout = findings.find(({ cause }) => cause === 'KEYBOARD_LAYOUT');
  if (ofLayout) ofLayout.note = layoutNote(explanations, countries);
  return findings;
}

/** Finds the pack that was meant among `labels`, and how the code differs from it. Gives nothing if it does not. */
export function explainPack<Candidate extends Label>(
  sent: SentCode,
  labels: readonly Candidate[],
  { bulkBatches = [], countries = [] }: Circumstances = {},
): { label: Candidate; findings: Finding[] } | undefined {
  const byCost = (a: Choice, b: Choice): number => a.cost - b.cost;
  const [best, next] = labels
    .flatMap((label) => {
      const [choice] = readingsOf(sent, label, bulkBatches).flatMap(choicesOf).sort(byCost);
      return choice ? [{ ...choice, label }] : [];
    })
    .sort(byCost);
  if (!best || (next && next.cost - best.cost < COST_MARGIN)) return undefined;
  const findings = toFindings(best, sent, best.label, countries);
  return findings.length > 0 ? { label: best.label, findings } : undefined;
}
