import type { PackCode } from '../gs1.ts';
import { CAUSE_NAMES, type Cause, type Finding, MOST_CAUSES } from './causes.ts';
import { explainExpiry } from './explain-expiry.ts';
import { type Explanation, explainValue, IDENTIFIERS, unescapeXml } from './explain-value.ts';
import { describeLayouts } from './keyboard.ts';
import { LONGEST_VALUE, SHORTEST_SERIAL_PIECE, type ShapeRange, shapesIn } from './shape.ts';

type Field = keyof PackCode;
/** A manual entry has neither batch nor expiry. */
export type SentCode = { [F in Field]?: string | null | undefined };
export type BatchCode = Omit<PackCode, 'serialNumber'>;

/** The serial comes first: it rules out a wrong candidate soonest. */
const FIELDS: Field[] = ['serialNumber', 'batchId', 'productCode', 'expiryDate'];
const SHORTEST = { serialNumber: SHORTEST_SERIAL_PIECE, batchId: 2, productCode: 6, expiryDate: 3 };
const SWAPS = FIELDS.flatMap((first, index) => FIELDS.slice(index + 1).map((second) => [first, second] as const));

/** Where in the index of shapes the pack that was meant may be. Its serial may have landed in any field. */
export function shapesToSearch(sent: SentCode): ShapeRange[] {
  return FIELDS.flatMap((field) => {
    const value = sent[field]?.slice(0, LONGEST_VALUE) ?? '';
    if (field !== 'serialNumber' && /^\d*$/.test(value)) return [];
    return [...new Set([value, unescapeXml(value)])].flatMap((text) => shapesIn(text, field === 'serialNumber'));
  });
}

function explainField(field: Field, sent: SentCode, label: PackCode): Explanation[] {
  const value = sent[field]?.slice(0, LONGEST_VALUE) ?? label[field];
  const wasSwallowed =
    value === '' && FIELDS.some((other) => sent[other]?.includes(IDENTIFIERS[field] + label[field].slice(0, 4)));
  if (wasSwallowed) return [{ causes: ['MISSING_SEPARATOR'], layouts: [], notes: {} }];
  const explain = field === 'expiryDate' ? explainExpiry : explainValue;
  return explain({ sent: value, held: label[field], shortest: SHORTEST[field], label });
}

const causesOf = (findings: Finding[]): Cause[] => [...new Set(findings.map(({ cause }) => cause))];

/** Fewer causes weigh less; among equally many, those earlier in the table. */
function weigh(findings: Finding[]): number {
  return causesOf(findings).reduce((sum, cause) => sum + 100 + CAUSE_NAMES.indexOf(cause), 0);
}

function lightest(accounts: Finding[][]): Finding[] | undefined {
  return accounts.filter((findings) => causesOf(findings).length <= MOST_CAUSES).sort((a, b) => weigh(a) - weigh(b))[0];
}

function toFindings(chosen: Explanation[], sent: SentCode, label: PackCode): Finding[] {
  const witnesses = chosen.filter(({ layouts }) => layouts.length > 0);
  const agreed = witnesses[0]?.layouts.filter((pair) => witnesses.every(({ layouts }) => layouts.includes(pair)));
  return chosen.flatMap(({ causes, notes, layouts }, index) => {
    const field = FIELDS[index] as Field;
    return causes.map((cause) => ({
      cause,
      field,
      sent: sent[field]?.slice(0, LONGEST_VALUE),
      held: label[field],
      note: cause === 'KEYBOARD_LAYOUT' ? describeLayouts(agreed?.length ? agreed : layouts) : notes[cause],
    }));
  });
}

/** Caps Lock can shift digits just as a wrong layout does, but then it shifts those among inverted letters too. */
function isCredible(findings: Finding[]): boolean {
  const inverted = findings.filter(({ cause }) => cause === 'CASE_INVERTED');
  const hasShiftedDigits = ({ sent = '', held = '' }: Finding): boolean => !sent.includes(/\d/.exec(held)?.[0] ?? '');
  const ofText = inverted.filter(({ held = '' }) => /[a-z]/i.test(held));
  return ofText.length === inverted.length || ofText.some(hasShiftedDigits);
}

/** Every way to account for all four fields. A single field without an explanation leaves none. */
function accountsOf(sent: SentCode, label: PackCode): Finding[][] {
  let choices: Explanation[][] = [[]];
  for (const field of FIELDS) {
    const explanations = explainField(field, sent, label);
    if (explanations.length === 0) return [];
    choices = choices.flatMap((chosen) => explanations.map((explanation) => [...chosen, explanation]));
  }
  return choices.map((chosen) => toFindings(chosen, sent, label)).filter(isCredible);
}

function explainLabel(sent: SentCode, label: PackCode, bulkBatches: readonly BatchCode[]): Finding[] | undefined {
  const direct = lightest(accountsOf(sent, label));
  if (direct) return direct;
  const behind = (cause: Cause, fields: readonly Field[], accounts: Finding[][]): Finding[][] => {
    const own = fields.map((field) => ({
      cause,
      field,
      sent: sent[field]?.slice(0, LONGEST_VALUE),
      held: label[field],
    }));
    return accounts.map((findings) => [...own, ...findings]);
  };
  const swapped = SWAPS.filter((pair) => pair.every((field) => sent[field])).flatMap(([first, second]) =>
    behind(
      'FIELDS_SWAPPED',
      [first, second],
      accountsOf({ ...sent, [first]: sent[second], [second]: sent[first] }, label),
    ),
  );
  const mixed = bulkBatches
    .filter(({ batchId }) => batchId !== label.batchId)
    .flatMap((batch) =>
      behind('MIXED_BATCHES', ['batchId'], accountsOf(sent, { ...batch, serialNumber: label.serialNumber })),
    );
  return lightest([...swapped, ...mixed]);
}

/**
 * The pack that was meant and what happened to its code, if exactly one of `labels` explains it most simply.
 * `bulkBatches` are the batches that a same-batch bulk may have named.
 */
export function explainPack<Label extends PackCode>(
  sent: SentCode,
  labels: readonly Label[],
  bulkBatches: readonly BatchCode[] = [],
): { label: Label; findings: Finding[] } | undefined {
  const [best, next] = labels
    .flatMap((label) => {
      const findings = explainLabel(sent, label, bulkBatches);
      return findings ? [{ label, findings, count: causesOf(findings).length }] : [];
    })
    .sort((a, b) => a.count - b.count);
  return best && best.count > 0 && best.count !== next?.count ? best : undefined;
}
