import { lastValidDay, toYymmdd } from '../gs1.ts';
import { after, DAY } from '../time.ts';
import type { Comparison } from './explain-edits.ts';
import { explainValue } from './explain-value.ts';
import { combine, type Explanation, likeliest, NO_FAULT, withCause } from './explanation.ts';
import { isSpreadsheetDate, isSpreadsheetNumber } from './spreadsheet-number.ts';

const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];
const DATE_ORDERS = ['ymd', 'dmy', 'mdy', 'ydm', 'ym', 'my'];
const INVISIBLE_ENDS = /^[\p{C}\p{Z}]+|[\p{C}\p{Z}]+$/gu;

/** Software may replace the day with 00, with 01, or with the month's last day, which it may calculate wrongly. */
function rewrittenDays(held: string): string[] {
  const month = held.slice(0, 4);
  const last = toYymmdd(lastValidDay(`${month}00`) ?? new Date(0)).slice(4);
  const days = new Set(['00', '01', last, ...(held.endsWith('00') ? ['28', '30', '31'] : [])]);
  return [...days].map((day) => month + day).filter((date) => date !== held);
}

/** The digits of a formatted date. A month's name becomes its number, and a time of day is removed. */
function digitsOf(text: string): string | undefined {
  const date = text.replace(/[T ]\d\d:\d\d[\d:.Z+-]*$/, '');
  if (!/^[\da-z]+([-/., ]{1,2}[\da-z]+){0,2}$/i.test(date)) return undefined;
  return (date.match(/\d+|[a-z]+/gi) ?? [])
    .map((part) => (/\d/.test(part) ? part : String(MONTHS.indexOf(part.slice(0, 3).toLowerCase()) + 1 || 'none')))
    .map((part) => part.padStart(2, '0'))
    .join('');
}

/** A date library that is given a day or month out of range counts on into the next one, or back. */
function rolledOver(yymmdd: string, months: number, days: number): string {
  const [year = 0, month = 0, day = 0] = (yymmdd.match(/../g) ?? []).map(Number);
  return toYymmdd(after(new Date(Date.UTC(2000 + year, month - 1 + months, day)), days * DAY));
}

/** The dates that software makes of this one by mistake, each with its explanation. */
function mistakenDates(held: string): [date: string, Explanation][] {
  const rewritten = (note?: string): Explanation => withCause(NO_FAULT, 'EXPIRY_DAY_REWRITTEN', note);
  const shifted = (note: string): Explanation => withCause(NO_FAULT, 'EXPIRY_SHIFTED', note);
  const lastDay = toYymmdd(lastValidDay(held) ?? new Date(0));
  const dates: [string, Explanation][] = rewrittenDays(held).map((date) => [date, rewritten()]);
  if (held.endsWith('00'))
    dates.push([rolledOver(held, 0, 0), rewritten('A date library read day 00 as the last day of the month before.')]);
  for (const step of [-1, 1]) {
    const direction = step < 0 ? 'early' : 'late';
    const byDay = shifted(`The date is one day too ${direction}, as after a conversion between time zones.`);
    const byMonth = shifted(`The date is one month too ${direction}, as when months are counted from 0.`);
    const month = String(Number(held.slice(2, 4)) + step).padStart(2, '0');
    dates.push(
      [rolledOver(lastDay, 0, step), byDay],
      [rolledOver(held, 0, step), byDay],
      [held.slice(0, 2) + month + held.slice(4), byMonth],
      [rolledOver(`${held.slice(0, 4)}01`, step, 0).slice(0, 4) + held.slice(4), byMonth],
    );
  }
  return dates.filter(([date], index) => dates.findIndex(([other]) => other === date) === index);
}

function isFormOf(digits: string | undefined, date: string): boolean {
  return [date.slice(0, 2), `20${date.slice(0, 2)}`].some((y) => {
    const parts: Record<string, string> = { y, m: date.slice(2, 4), d: date.slice(4) };
    return DATE_ORDERS.some((order) => Array.from(order, (part) => parts[part]).join('') === digits);
  });
}

function explainFormat(sent: string, held: string): Explanation | undefined {
  const mistaken = mistakenDates(held);
  if (sent === held || mistaken.some(([date]) => date === sent)) return undefined;
  if (isSpreadsheetNumber(sent, held) || isSpreadsheetDate(sent, held))
    return withCause(NO_FAULT, 'SPREADSHEET_NUMBER');
  const digits = digitsOf(sent);
  // Most formats have no day 00, so a rewritten day is part of the format.
  if ([held, ...rewrittenDays(held)].some((date) => isFormOf(digits, date)))
    return withCause(NO_FAULT, 'EXPIRY_FORMAT');
  // Six digits in another order would match one of so many dates by chance.
  const [, explanation] = (sent.length > held.length && mistaken.find(([date]) => isFormOf(digits, date))) || [];
  return explanation && withCause(explanation, 'EXPIRY_FORMAT');
}

export function explainExpiry(comparison: Comparison): Explanation[] {
  const { sent, held } = comparison;
  if (sent === held) return [NO_FAULT];
  const trimmed = sent.replace(INVISIBLE_ENDS, '');
  const format = explainFormat(trimmed, held);
  if (format) return [trimmed === sent ? format : withCause(format, 'EXTRA_CHARACTERS')];
  // Any other date is only a few edits away.
  const isDate = /^\d{6}$/.test(sent);
  const ofMistakes = mistakenDates(held).flatMap(([date, mistake]) => {
    if (isDate) return date === sent ? [mistake] : [];
    const explanations = explainValue({ ...comparison, held: date, minLength: date.length, maxEdits: 0 });
    return explanations.map((explanation) => combine(mistake, explanation));
  });
  return likeliest([...explainValue({ ...comparison, maxEdits: isDate ? 1 : 2 }), ...ofMistakes]);
}
