import { lastValidDay } from '../gs1.ts';
import { DAY } from '../time.ts';

/** A spreadsheet counts days from here. */
const DAY_ZERO = Date.UTC(1899, 11, 30);
/** The fewest digits that a rounded number must keep, and the fewest zeros that it must end in. */
const MIN_DIGITS = 3;

/** Whether `sent` is how a spreadsheet writes these digits: with an exponent, decimals, groups, or rounded. */
export function isSpreadsheetNumber(sent: string, digits: string): boolean {
  const number = Number(digits);
  const [, whole, decimals = '', exponent] = /^(\d)(?:[.,](\d{1,15}))?E\+?(\d{1,2})$/i.exec(sent) ?? [];
  if (whole) return Number(number.toExponential(decimals.length)) === Number(`${whole}.${decimals}e${exponent}`);
  if (/^(\d+|\d{1,3}([.,' \u00a0]\d{3})+)([.,]0{1,2})?$/.test(sent) && /\D/.test(sent))
    return Number(sent.replace(/[.,]0{1,2}$/, '').replace(/\D/g, '')) === number;
  const [, kept = '', zeros = ''] = /^0*(\d*?)(0*)$/.exec(sent) ?? [];
  if (kept.length < MIN_DIGITS || zeros.length <= MIN_DIGITS || Number(sent) === number) return false;
  return Number(number.toPrecision(Math.min(kept.length, digits.length))) === Number(sent);
}

/** Whether `sent` is the number under which a spreadsheet stores this date. */
export function isSpreadsheetDate(sent: string, yymmdd: string): boolean {
  return sent === String(((lastValidDay(yymmdd)?.getTime() ?? Number.NaN) - DAY_ZERO) / DAY);
}
