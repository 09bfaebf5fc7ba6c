import { invalidInput } from '../../../contract/errors.ts';
import {
  completeRange,
  type DayRange,
  type GivenRange,
  mondayOf,
  type PeriodFigures,
} from '../../../contract/overview.ts';
import { after, DAY, formatDate, isoDay } from '../../../domain/time.ts';

type Unit = PeriodFigures['unit'];

/** A longer range has the next larger unit, so that a chart stays readable. */
const LONGEST_IN_DAYS = { week: 53 * 7, month: 5 * 366 };

export function rangeOf(given: GivenRange, now: Date): DayRange {
  const { from, to } = completeRange(given, now);
  if (from > to)
    throw invalidInput({ from: `The range must not start after its last day, which is ${formatDate(to, 'UTC')}.` });
  return { from, to };
}

const STEPS: Record<Unit, { startOf(day: Date): Date; next(start: Date): Date }> = {
  week: { startOf: mondayOf, next: (start) => after(start, 7 * DAY) },
  month: {
    startOf: (day) => new Date(Date.UTC(day.getUTCFullYear(), day.getUTCMonth())),
    next: (start) => new Date(Date.UTC(start.getUTCFullYear(), start.getUTCMonth() + 1)),
  },
  year: {
    startOf: (day) => new Date(Date.UTC(day.getUTCFullYear(), 0)),
    next: (start) => new Date(Date.UTC(start.getUTCFullYear() + 1, 0)),
  },
};

/** The calendar weeks, months or years that the range touches, each by its first day. */
export function periodsOf({ from, to }: DayRange): { unit: Unit; starts: string[] } {
  const days = (Date.parse(to) - Date.parse(from)) / DAY;
  const unit = days <= LONGEST_IN_DAYS.week ? 'week' : days <= LONGEST_IN_DAYS.month ? 'month' : 'year';
  const { startOf, next } = STEPS[unit];
  const starts: string[] = [];
  for (let start = startOf(new Date(from)); start <= new Date(to); start = next(start)) starts.push(isoDay(start));
  return { unit, starts };
}
