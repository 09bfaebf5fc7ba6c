import type { Hidden, LoggedOutcome, ReturnCode } from '../return-codes.ts';
import { after, DAY, HOUR, MINUTE, SECOND } from '../time.ts';

export const HABITS = ['RESULT_NOT_FETCHED', 'REFUSED_REQUEST_REPEATED', 'WRONG_PASSWORD_REPEATED'] as const;

export interface CallForSummary {
  number: number;
  nmvsTrxId: string;
  at: Date;
  returnCode: ReturnCode | Hidden;
  outcome: LoggedOutcome;
  /** For a refused call: a key that is the same for requests that differ only in their transaction id. */
  request: string | null;
  /** The bulk whose result was asked for. */
  bulkNumber: number | null;
  /** True for a bulk whose result is ready but has not been fetched. */
  hasUnfetchedResult: boolean;
}

const PERIODS = [10 * SECOND, MINUTE, 5 * MINUTE, 15 * MINUTE, HOUR, 6 * HOUR, DAY];
const MAX_PERIODS = 30;
const TIME_TO_FETCH = MINUTE;
const REPEATS_TO_WARN = 3;
/** A result that is not ready, and every technical failure except a fault in the request's own XML. */
const WORTH_RETRYING = /^NMVS_(FE_TX_02|ERROR|TI_|TE_(?!XM))/;
const REFUSED_LOGINS: CallForSummary['returnCode'][] = ['NMVS_FE_AU_01', 'NMVS_FE_AU_05', 'NMVS_FE_AU_02'];

type Period = { start: Date } & Record<LoggedOutcome, number>;

export function timeline(calls: readonly CallForSummary[]): { periodMs: number; periods: Period[] } {
  if (calls.length === 0) return { periodMs: MINUTE, periods: [] };
  const times = calls.map(({ at }) => at.getTime());
  const [first, last] = [Math.min(...times), Math.max(...times)];
  const shortest = (last - first) / (MAX_PERIODS - 1);
  const periodMs = PERIODS.find((period) => period > shortest) ?? Math.ceil(shortest / DAY) * DAY;
  const start = first - (first % periodMs);
  const indexOf = (time: number): number => Math.floor((time - start) / periodMs);
  const periods = Array.from({ length: indexOf(last) + 1 }, (_, index) => ({
    start: new Date(start + index * periodMs),
    SUCCESS: 0,
    ALERT: 0,
    REFUSED: 0,
    HIDDEN: 0,
  }));
  for (const { at, outcome } of calls) (periods[indexOf(at.getTime())] as Period)[outcome] += 1;
  return { periodMs, periods };
}

/** A bulk counts when it is a minute old, or when the software has made a later call without asking for the result. */
function unfetchedBulks(calls: readonly CallForSummary[], now: Date): CallForSummary[] {
  const askedFor = new Set(calls.map(({ bulkNumber }) => bulkNumber));
  const wasSkipped = (bulk: CallForSummary): boolean => bulk !== calls[0] && !askedFor.has(bulk.number);
  return calls.filter((call) => call.hasUnfetchedResult && (now > after(call.at, TIME_TO_FETCH) || wasSkipped(call)));
}

function mostRepeatedRefusal(calls: readonly CallForSummary[]): CallForSummary[] {
  const byRequest = new Map<string, CallForSummary[]>();
  for (const call of calls) {
    if (!call.request || WORTH_RETRYING.test(call.returnCode) || REFUSED_LOGINS.includes(call.returnCode)) continue;
    if (!byRequest.get(call.request)?.push(call)) byRequest.set(call.request, [call]);
  }
  return [...byRequest.values()].sort((a, b) => b.length - a.length)[0] ?? [];
}

export interface Warning {
  habit: (typeof HABITS)[number];
  count: number;
  /** The latest such call. */
  nmvsTrxId: string;
}

/** `calls` are newest first. */
export function habits(calls: readonly CallForSummary[], now: Date): Warning[] {
  const warn = (habit: Warning['habit'], minCount: number, cases: CallForSummary[]): Warning[] =>
    cases[0] && cases.length >= minCount ? [{ habit, count: cases.length, nmvsTrxId: cases[0].nmvsTrxId }] : [];
  const refusedLogins = calls.filter(({ returnCode }) => REFUSED_LOGINS.includes(returnCode));
  return [
    ...warn('RESULT_NOT_FETCHED', 1, unfetchedBulks(calls, now)),
    ...warn('REFUSED_REQUEST_REPEATED', REPEATS_TO_WARN, mostRepeatedRefusal(calls)),
    ...warn('WRONG_PASSWORD_REPEATED', REPEATS_TO_WARN, refusedLogins),
  ];
}
