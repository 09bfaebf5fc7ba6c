import { z } from 'zod';
import { after, DAY, isoDay } from '../domain/time.ts';
import { answerFormat, blankable, countryCode } from './fields.ts';
import { routes } from './route.ts';
import { failureTotal, STAGE_LABELS } from './suppliers.ts';
import { keysOf } from './vocabulary.ts';

const period = z.object({
  /** The first day of the period, in UTC. The first and the last period hold only their days within the range. */
  week: z.string(),
  unit: z.enum(['week', 'month', 'year']),
  registrations: z.int(),
  certifications: z.int(),
  downloads: z.int(),
  /**
   * Median hours from application or submission to the decision, for those decided in this period.
   * The time in which a review waited for the supplier's answer is left out.
   */
  registrationWait: z.number().nullable(),
  baselineWait: z.number().nullable(),
});
export type PeriodFigures = z.output<typeof period>;

export const FUNNEL_LABELS = { APPLIED: 'Applied', ...STAGE_LABELS };
const funnelStep = z.object({ stage: z.enum(keysOf(FUNNEL_LABELS)), count: z.int() });
export type FunnelStep = z.output<typeof funnelStep>;

const day = z.iso
  .date('Write the day as in 2026-12-25.')
  .refine((text) => text >= '1000' && text < '9000', 'The year must be from 1000 to 8999.');

const rangeQuery = z.object({
  from: blankable(day).describe('The first day, in UTC. By default, the range has twelve weeks'),
  to: blankable(day).describe('The last day, in UTC. By default it is today'),
  country: blankable(countryCode),
  format: answerFormat,
});
export type RangeQuery = z.output<typeof rangeQuery>;

/** The first and the last day, in UTC, as YYYY-MM-DD. */
export interface DayRange {
  from: string;
  to: string;
}
export type GivenRange = Partial<Record<keyof DayRange, string | undefined>>;

const DEFAULT_WEEKS = 12;

export const mondayOf = (date: Date): Date => after(date, -((date.getUTCDay() + 6) % 7) * DAY);

export function completeRange(given: GivenRange, now: Date): DayRange {
  const to = given.to ?? isoDay(now);
  return { from: given.from ?? isoDay(after(mondayOf(new Date(to)), (1 - DEFAULT_WEEKS) * 7 * DAY)), to };
}

/** Without the extension. */
export const nameOfCsv = (table: string, { from, to, country }: DayRange & { country: string | undefined }): string =>
  [table, country, from, 'to', to].filter(Boolean).join('-');

const table = { method: 'GET', access: 'reviewer', topic: 'registrations', query: rangeQuery, orCsv: true } as const;

export const overviewRoutes = routes({
  periods: {
    ...table,
    path: '/console/overview',
    summary: 'Figures for each week in the reviewer’s countries. A long range is divided into months or years',
    response: z.array(period),
  },
  funnel: {
    ...table,
    path: '/console/overview/funnel',
    summary: 'Of the registrations that were first made in the range, how many have reached each stage by now',
    response: z.array(funnelStep),
  },
  causes: {
    ...table,
    path: '/console/overview/causes',
    summary: 'The diagnosed causes of failed calls in the range. What most suppliers met comes first',
    response: z.array(failureTotal),
  },
  errors: {
    ...table,
    path: '/console/overview/errors',
    summary: 'The return codes of failed calls in the range. What most suppliers met comes first',
    response: z.array(failureTotal),
  },
});
