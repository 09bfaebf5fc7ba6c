import { lastValidDay, toYymmdd } from '../gs1.ts';
import { type Comparison, type Explanation, explainValue, NO_FAULT, simplest, withCause } from './explain-value.ts';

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

function isOtherFormat(sent: string, held: string): boolean {
  const dates = [held, ...rewrittenDays(held)];
  const digits = digitsOf(sent);
  if (dates.includes(sent)) return false;
  return dates.some((date) =>
    [date.slice(0, 2), `20${date.slice(0, 2)}`].some((y) => {
      const parts: Record<string, string> = { y, m: date.slice(2, 4), d: date.slice(4) };
      return DATE_ORDERS.some((order) => Array.from(order, (part) => parts[part]).join('') === digits);
    }),
  );
}

export function explainExpiry(comparison: Comparison): Explanation[] {
  const { sent, held } = comparison;
  if (sent === held) return NO_FAULT;
  if (isOtherFormat(sent, held)) return withCause('EXPIRY_FORMAT', '', NO_FAULT);
  const trimmed = sent.replace(INVISIBLE_ENDS, '');
  if (isOtherFormat(trimmed, held)) return withCause('EXPIRY_FORMAT', '', withCause('EXTRA_CHARACTERS', '', NO_FAULT));
  const rewritten = rewrittenDays(held).flatMap((date) =>
    explainValue({ ...comparison, held: date, minLength: date.length }),
  );
  return simplest([...explainValue(comparison), ...withCause('EXPIRY_DAY_REWRITTEN', '', rewritten)]);
}
