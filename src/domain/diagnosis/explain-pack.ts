import type { PackCode } from '../gs1.ts';
import { IDENTIFIERS, type Label } from '../label.ts';
import { CAUSE_NAMES, type Cause, type Finding, MAX_CAUSES } from './causes.ts';
import { explainExpiry } from './explain-expiry.ts';
import { explainProductCode } from './explain-product-code.ts';
import { type Explanation, explainValue, unescapeXml } from './explain-value.ts';
import { describeLayouts } from './keyboard.ts';
import { MAX_VALUE_LENGTH, MIN_SERIAL_PART_LENGTH, type ShapeRange, shapesIn } from './shape.ts';

type Field = keyof PackCode;
/** A manual entry has neither batch nor expiry. */
export type SentCode = { [F in Field | 'scheme']?: string | null | undefined };
export type BatchCode = Omit<Label, 'serialNumber' | 'nhrn'>;

/** The serial number comes first, because it excludes a wrong candidate most quickly. */
const FIELDS: Field[] = ['serialNumber', 'batchId', 'productCode', 'expiryDate'];
const MIN_LENGTHS = { serialNumber: MIN_SERIAL_PART_LENGTH, batchId: 2, productCode: 6, expiryDate: 3 };
const EXPLAINERS = {
  serialNumber: explainValue,
  batchId: explainValue,
  productCode: explainProductCode,
  expiryDate: explainExpiry,
};
const SWAPS = FIELDS.flatMap((first, index) => FIELDS.slice(index + 1).map((second) => [first, second] as const));

/** The ranges of the shape index that may contain the intended pack. Its serial may have been sent in any field. */
export function shapesToSearch(sent: SentCode): ShapeRange[] {
  return FIELDS.flatMap((field) => {
    const value = sent[field]?.slice(0, MAX_VALUE_LENGTH) ?? '';
    if (field !== 'serialNumber' && /^\d*$/.test(value)) return [];
    return [...new Set([value, unescapeXml(value)])].flatMap((text) => shapesIn(text, field === 'serialNumber'));
  });
}

function explainField(field: Field, sent: SentCode, label: Label): Explanation[] {
  const value = sent[field]?.slice(0, MAX_VALUE_LENGTH) ?? label[field];
  const identifier = IDENTIFIERS[label.scheme][field];
  const isInsideAnotherField =
    value === '' && FIELDS.some((other) => sent[other]?.includes(identifier + label[field].slice(0, 4)));
  if (isInsideAnotherField) return [{ causes: ['MISSING_SEPARATOR'], layouts: [], notes: {} }];
  return EXPLAINERS[field]({ sent: value, held: label[field], minLength: MIN_LENGTHS[field], label, identifier });
}

const causesOf = (findings: Finding[]): Cause[] => [...new Set(findings.map(({ cause }) => cause))];

/** Fewer causes cost less. If the number is the same, causes that come earlier in the table cost less. */
function costOf(findings: Finding[]): number {
  return causesOf(findings).reduce((sum, cause) => sum + 100 + CAUSE_NAMES.indexOf(cause), 0);
}

function cheapest(alternatives: Finding[][]): Finding[] | undefined {
  return alternatives
    .filter((findings) => causesOf(findings).length <= MAX_CAUSES)
    .sort((a, b) => costOf(a) - costOf(b))[0];
}

function toFindings(chosen: Explanation[], sent: SentCode, label: Label): Finding[] {
  const withLayouts = chosen.filter(({ layouts }) => layouts.length > 0);
  const agreed = withLayouts[0]?.layouts.filter((pair) => withLayouts.every(({ layouts }) => layouts.includes(pair)));
  return chosen.flatMap(({ causes, notes, layouts }, index) => {
    const field = FIELDS[index] as Field;
    return causes.map((cause) => ({
      cause,
      field,
      sent: sent[field]?.slice(0, MAX_VALUE_LENGTH),
      held: label[field],
      note: cause === 'KEYBOARD_LAYOUT' ? describeLayouts(agreed?.length ? agreed : layouts) : notes[cause],
    }));
  });
}

/**
 * Caps Lock can change digits in the same way as a wrong layout does.
 * It explains a field of digits only if it also changed the digits in a field with inverted letters.
 */
function isCredible(findings: Finding[]): boolean {
  const inverted = findings.filter(({ cause }) => cause === 'CASE_INVERTED');
  const hasShiftedDigits = ({ sent = '', held = '' }: Finding): boolean => !sent.includes(/\d/.exec(held)?.[0] ?? '');
  const ofText = inverted.filter(({ held = '' }) => /[a-z]/i.test(held));
  return ofText.length === inverted.length || ofText.some(hasShiftedDigits);
}

function explainScheme({ scheme }: SentCode, label: Label): Finding[] {
  if (!scheme || scheme === label.scheme) return [];
  return [{ cause: 'WRONG_SCHEME', field: 'scheme', sent: scheme, held: label.scheme }];
}

/** Every way to explain all four fields. The list is empty if any field has no explanation. */
function alternativesFor(sent: SentCode, label: Label): Finding[][] {
  let choices: Explanation[][] = [[]];
  for (const field of FIELDS) {
    const explanations = explainField(field, sent, label);
    if (explanations.length === 0) return [];
    choices = choices.flatMap((chosen) => explanations.map((explanation) => [...chosen, explanation]));
  }
  return choices
    .map((chosen) => [...explainScheme(sent, label), ...toFindings(chosen, sent, label)])
    .filter(isCredible);
}

function explainLabel(sent: SentCode, label: Label, bulkBatches: readonly BatchCode[]): Finding[] | undefined {
  const direct = cheapest(alternativesFor(sent, label));
  if (direct) return direct;
  const combinedWith = (cause: Cause, fields: readonly Field[], alternatives: Finding[][]): Finding[][] => {
    const own = fields.map((field) => ({
      cause,
      field,
      sent: sent[field]?.slice(0, MAX_VALUE_LENGTH),
      held: label[field],
    }));
    return alternatives.map((findings) => [...own, ...findings]);
  };
  const swapped = SWAPS.filter((pair) => pair.every((field) => sent[field])).flatMap(([first, second]) =>
    combinedWith(
      'FIELDS_SWAPPED',
      [first, second],
      alternativesFor({ ...sent, [first]: sent[second], [second]: sent[first] }, label),
    ),
  );
  const mixed = bulkBatches
    .filter(({ batchId }) => batchId !== label.batchId)
    .flatMap((batch) =>
      combinedWith(
        'MIXED_BATCHES',
        ['batchId'],
        alternativesFor(sent, { ...batch, serialNumber: label.serialNumber, nhrn: label.nhrn }),
      ),
    );
  return cheapest([...swapped, ...mixed]);
}

/**
 * Finds the intended pack and what happened to its code, if exactly one of `labels` has the simplest explanation.
 * `bulkBatches` are the batches that a same-batch bulk may have named.
 */
export function explainPack<Candidate extends Label>(
  sent: SentCode,
  labels: readonly Candidate[],
  bulkBatches: readonly BatchCode[] = [],
): { label: Candidate; findings: Finding[] } | undefined {
  const [best, next] = labels
    .flatMap((label) => {
      const findings = explainLabel(sent, label, bulkBatches);
      return findings ? [{ label, findings, count: causesOf(findings).length }] : [];
    })
    .sort((a, b) => a.count - b.count);
  return best && best.count > 0 && best.count !== next?.count ? best : undefined;
}
