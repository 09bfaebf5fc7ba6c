import { isoDay } from './time.ts';

/** A time as a person typed it. */
export interface TypedTime {
  /** The first moment that the text can mean. */
  start: Date;
  /** The last moment that the text can mean: the end of its day, minute or second. */
  end: Date;
  hasClock: boolean;
}

const DAY_FIRST = /^(?<day>\d\d?)[./-] ?(?<month>\d\d?)[./-] ?(?<year>[12]\d{3})\.?(?<rest>.*)$/;
const YEAR_FIRST = /^(?<year>[12]\d{3})[./-](?<month>\d\d?)[./-](?<day>\d\d?)(?<rest>.*)$/;
const CLOCK = /^(?:,? |,|T)(\d\d?)[:.h](\d\d)(?::(\d\d))?$/i;

/**
 * Reads a date in the form day.month.year, with or without a time, in the reader's time zone. The usual other
 * separators, and the order year-month-day, are accepted too.
 */
export function readTypedTime(text: string): TypedTime | undefined {
  const tidy = text.normalize('NFKC').replace(/\s+/g, ' ').trim();
  const date = (DAY_FIRST.exec(tidy) ?? YEAR_FIRST.exec(tidy))?.groups;
  const clock = CLOCK.exec(date?.rest ?? '');
  if (!date || (date.rest && !clock)) return undefined;

  const [year, month, day] = [Number(date.year), Number(date.month) - 1, Number(date.day)];
  const [hour = 0, minute = 0, second = 0] = (clock ?? []).slice(1).map((part) => Number(part ?? 0));
  const start = new Date(year, month, day, hour, minute, second);
  // Date moves an impossible time, such as 31 April or the hour that summer time skips, to a later one.
  if (start.getMonth() !== month || start.getDate() !== day) return undefined;
  if (!clock) return { start, end: new Date(new Date(year, month, day + 1).getTime() - 1), hasClock: false };
  if (start.getHours() !== hour || start.getMinutes() !== minute) return undefined;
  return { start, end: new Date(start.getTime() + (clock[3] ? 999 : 59_999)), hasClock: true };
}

/** Reads a date without a time, and returns it as YYYY-MM-DD. */
export function readTypedDay(text: string): string | undefined {
  const typed = readTypedTime(text);
  if (!typed || typed.hasClock) return undefined;
  const { start } = typed;
  return isoDay(new Date(Date.UTC(start.getFullYear(), start.getMonth(), start.getDate())));
}
