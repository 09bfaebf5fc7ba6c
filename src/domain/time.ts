export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

export function after(start: Date, milliseconds: number): Date {
  return new Date(start.getTime() + milliseconds);
}

/** The day in UTC, as YYYY-MM-DD. */
export function isoDay(time: Date): string {
  return time.toISOString().slice(0, 10);
}

/** Day.month.year, in the reader's time zone unless `timeZone` is given. */
export function formatDate(time: Date | string, timeZone?: string): string {
  return new Date(time).toLocaleDateString('en-GB', { timeZone }).replaceAll('/', '.');
}

/** For a day without a time, such as 2027-12-31. It is the same day in every time zone. */
export const formatDay = (day: string): string => formatDate(day, 'UTC');

export function formatDateTime(time: Date | string, options: { seconds?: boolean; timeZone?: string } = {}): string {
  const { seconds, timeZone } = options;
  const clock = new Date(time).toLocaleTimeString('en-GB', { timeStyle: seconds ? 'medium' : 'short', timeZone });
  return `${formatDate(time, timeZone)} ${clock}`;
}

/** The clocks of different instances may differ by this much. */
const CLOCK_TOLERANCE = 5 * MINUTE;

/**
 * The latest possible end of a period that has already begun.
 * A stored end that is later was written while a clock was ahead, and is not valid.
 */
export function latestValidEnd(now: Date, period: number): Date {
  return after(now, period + CLOCK_TOLERANCE);
}
