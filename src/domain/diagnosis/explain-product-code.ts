import type { Label } from '../label.ts';
import { pznOf } from '../ppn.ts';
import type { Comparison } from './explain-edits.ts';
import { explainValue } from './explain-value.ts';
import { type Explanation, NO_FAULT, withCause } from './explanation.ts';
import { isSpreadsheetNumber } from './spreadsheet-number.ts';

const CHECK_DIGIT_COUNTS = { GTIN: 1, PPN: 2 };
/** A PZN can be written as a GTIN: this prefix, the PZN and a check digit. */
const PZN_AS_GTIN = /^0?4150(\d{8})\d$/;

/** People write a PZN with its name or the hyphen of its barcode, and software adds or removes leading zeros. */
const bareNumber = (text: string): string => text.replace(/^(PZN)?[ -]*0*/i, '');

function describeNationalNumber(sent: string, { scheme, productCode, nhrn }: Label): string | undefined {
  if (nhrn && bareNumber(sent) === bareNumber(nhrn)) return 'This is the pack’s NHRN, which has its own element.';
  if (scheme !== 'PPN') return undefined;
  const pzn = pznOf(productCode);
  if (PZN_AS_GTIN.exec(sent)?.[1] === pzn) return 'This GTIN was made from the PZN, but the pack has a PPN.';
  return bareNumber(sent) === bareNumber(pzn)
    ? 'This is the PZN. A PPN also has 11 before it, and two check digits after it.'
    : undefined;
}

export function explainProductCode(comparison: Comparison & { label: Label }): Explanation[] {
  const { sent, held, label } = comparison;
  const national = describeNationalNumber(sent, label);
  if (national) return [withCause(NO_FAULT, 'NATIONAL_NUMBER', national)];
  if (isSpreadsheetNumber(sent, held)) return [withCause(NO_FAULT, 'SPREADSHEET_NUMBER')];
  const checked = held.slice(0, -CHECK_DIGIT_COUNTS[label.scheme]);
  const differsOnlyAtEnd = sent.startsWith(checked) && sent.length <= held.length && !held.startsWith(sent);
  return differsOnlyAtEnd && /^\d+$/.test(sent) ? [withCause(NO_FAULT, 'CHECK_DIGITS')] : explainValue(comparison);
}
