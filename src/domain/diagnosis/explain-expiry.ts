import { lastValidDay, toYymmdd } from '../gs1.ts';
import { after, DAY, SECOND } from '../time.ts';
import type { Comparison } from './explain-edits.ts';
import { explainValue } from './explain-value.ts';
import { combine, type Explanation, likeliest, NO_FAULT, withCause } from './explanation.ts';
import { isSpreadsheetDate, isSpreadsheetNumber } from './spreadsheet-number.ts';

const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];
const DATE_ORDERS = ['ymd', 'dmy', 'mdy', 'ydm', 'ym', 'my'];
/** A longer text has no two faults of which one is a mistaken date, and comparing it with each would be slow. */
const LONGEST_MISTAKEN_DATE = 20;
const INVISIBLE_ENDS = /^[\p{C}\p{Z}]+|[\p{C}\p{Z}]+$/gu;

/** Software may replace the day with 00, with 01, or with the month's last day, which it may calculate wrongly. */
function rewrittenDays(held: string): string[] {
  const month = held.slice(0, 4);
  const last = toYymmdd(lastValidDay(`${month}00`) ?? new Date(0)).slice(4);
  const days = new Set(['00', '01', last, ...(held.endsWith('00') ? ['28', '30', '31'] : [])]);
  return [...days].map((day) => month + day).filter((date) => date !== held);
}

/** Leaves out what date libraries write around a date: the weekday, the time of day and the time zone. */
function withoutTime(text: string): string {
  return text
    .replace(/^(mon|tue|wed|thu|fri|sat|sun)[a-z]*,? /i, '')
    .replace(/(T|,?\s)\d\d?:\d\d[\d:.]*(\s[AP]M)?( ?[A-Z]{1,4})?( ?[+-][\d:]{2,5})?( \(.*\))?(\[.*])?/, '')
    .replace(/(?<=^\d{4}-\d\d-\d\d)(Z|[+-]\d\d:\d\d)$|(?<=^20\d{6})T?\d{6}Z?$|\.$/, '');
}

/** The digits of a formatted date. A month's name becomes its number. */
function digitsOf(text: string): string | undefined {
  // Unix time, in seconds or milliseconds.
  const seconds = /^([12]\d{7}00)(000)?$/.exec(text)?.[1];
  if (seconds) return toYymmdd(new Date(Number(seconds) * SECOND));
  const date = withoutTime(text);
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
      [rolledOver(held, step, 0), byMonth],
    );
  }
  // The last days of December can belong to the first week of the next year.
  if (lastDay.slice(2) >= '1226') {
    const note = 'The date is one year too late, as when a date pattern has YY, the year of the week, in place of yy.';
    dates.push([rolledOver(lastDay, 12, 0), shifted(note)]);
  }
  return dates.filter(([date], index) => dates.findIndex(([other]) => other === date) === index);
}

function isFormOf(digits: string | undefined, date: string): boolean {
  return [date.slice(0, 2), `20${date.slice(0, 2)}`].some((y) => {
    const parts: Record<string, string> = { y, m: date.slice(2, 4), d: date.slice(4) };
    return DATE_ORDERS.some((order) => Array.from(order, (part) => parts[part]).join('') === digits);
  });
}

/** Names the mistake in a date pattern that writes this text. Such a text would otherwise look like a typing error. */
function explainWrongPattern(sent: string, held: string): Explanation | undefined {
  const [year, month, day] = [held.slice(0, 2), held.slice(2, 4), held.slice(4)];
  const days = day === '00' ? [day, toYymmdd(lastValidDay(held) ?? new Date(0)).slice(4)] : [day];
  if (days.some((each) => sent === `${year}00${each}`))
    return withCause(
      NO_FAULT,
      'EXPIRY_FORMAT',
      'The month is 00, as when a pattern has mm, the minutes, in place of MM.',
    );
  if (held.startsWith(sent) || sent !== `${year}${Number(month)}${Number(day)}`) return undefined;
  // The scanner may also have lost a single zero.
  const cause = sent.length === held.length - 1 ? 'CHARACTER_LOST' : 'EXPIRY_FORMAT';
  return withCause(NO_FAULT, cause, 'A leading zero is missing. Check that month and day are written with two digits.');
}

function explainFormat(sent: string, held: string): Explanation | undefined {
  const mistaken = mistakenDates(held);
  if (sent === held || mistaken.some(([date]) => date === sent)) return undefined;
  if (isSpreadsheetNumber(sent, held) || isSpreadsheetDate(sent, held))
    return withCause(NO_FAULT, 'SPREADSHEET_NUMBER');
  const ofPattern = explainWrongPattern(sent, held);
  if (ofPattern) return ofPattern;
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
  const ofMistakes = (sent.length > LONGEST_MISTAKEN_DATE ? [] : mistakenDates(held)).flatMap(([date, mistake]) => {
    if (isDate) return date === sent ? [mistake] : [];
    const explanations = explainValue({ ...comparison, held: date, minLength: date.length, maxEdits: 0 });
    return explanations.map((explanation) => combine(mistake, explanation));
  });
  return likeliest([...explainValue({ ...comparison, maxEdits: isDate ? 1 : 2 }), ...ofMistakes]);
}
