import { and, between, desc, eq, gte, lte, type SQL, sql } from 'drizzle-orm';
import type { PgColumn } from 'drizzle-orm/pg-core';
import type { LogFilters } from '../../../contract/call-log.ts';
import { offsetOf, type PageRequest } from '../../../contract/paging.ts';
import type { Db } from '../../platform/database/database.ts';
import { repeatedQuery, runRepeated } from '../../platform/database/repeated.ts';
import { ALL_USERS, callSets, calls, callTallies, diagnoses } from '../tables.ts';
import { callOfTransactionId } from '../transaction-id.ts';
import { callsWithWholeText, hasPartOfText } from './search-calls.ts';

export type LoggedCall = typeof calls.$inferSelect;

/** The account's calls, or those of one of its sets. */
export interface Log {
  db: Db;
  accountId: string;
  setId: string | undefined;
  query: LogFilters;
  /** The condition of a search that is not for a whole serial number or id. */
  partOfText?: SQL | undefined;
}

/** `count` matching calls have numbers from `first` to `last`. */
interface Block {
  count: number;
  first: number;
  last: number;
}

const CALLS_PER_QUERY = 200;

function isOfKind(table: typeof calls | typeof callTallies, { operation, outcome }: LogFilters): SQL | undefined {
  const byOperation =
    operation?.toLowerCase() === 'ping'
      ? sql`${table.operation} like 'Ping%'`
      : sql`upper(${table.operation}) = upper(${operation})`;
  return and(operation ? byOperation : undefined, outcome && eq(table.outcome, outcome));
}

function isInTime({ from, to }: LogFilters, afterFrom: PgColumn, beforeTo: PgColumn): SQL | undefined {
  return and(from && gte(afterFrom, from), to && lte(beforeTo, to));
}

/** The tallies do not count by these filters, so each block's calls must be read. */
function untalliedFilters({ accountId, query, partOfText }: Log): SQL | undefined {
  const { returnCode, cause, sentByPortal } = query;
  const hasCause = sql`(select true from ${diagnoses} as diagnosis
    where diagnosis.account_id = ${accountId} and diagnosis.number = ${calls.number} and causes ? ${cause} limit 1)`;
  return and(
    returnCode && eq(calls.returnCode, returnCode),
    cause && hasCause,
    sentByPortal && calls.sentByPortal,
    partOfText,
  );
}

function passesFilters(log: Log): SQL | undefined {
  const { query } = log;
  const isOfUser = query.userId ? eq(calls.userId, query.userId) : undefined;
  return and(isOfUser, isOfKind(calls, query), isInTime(query, calls.at, calls.at), untalliedFilters(log));
}

/** Narrows a query for the column `wanted` to the calls that pass the filters. Each is looked up on its own. */
function filtered(log: Log, numbers: SQL): SQL {
  const filters = passesFilters(log);
  const passes = sql`(select true from ${calls} where account_id = ${log.accountId} and number = wanted and ${filters})`;
  return sql`select wanted from (${numbers}) as candidates ${filters && sql`where ${passes}`}`;
}

function matchesBetween(log: Log, first: number, last: number): SQL {
  const { accountId, setId } = log;
  const matches = and(eq(calls.accountId, accountId), between(calls.number, first, last), passesFilters(log));
  const ofAccount = sql`select number as wanted from ${calls} where ${matches}`;
  if (!setId) return ofAccount;
  const ofSet = sql`select number as wanted from ${callSets} where set_id = ${setId} and number between ${first} and ${last}`;
  // Where a whole block must be read, two scans are quicker than a look-up for each call.
  return untalliedFilters(log) ? sql`${ofSet} intersect ${ofAccount}` : filtered(log, ofSet);
}

function matchesOfWholeText(log: Log, text: string): SQL {
  const { accountId, setId } = log;
  const found = callsWithWholeText(accountId, text);
  const isInSet = sql`(select true from ${callSets} where set_id = ${setId} and number = wanted)`;
  return filtered(log, setId ? sql`select wanted from (${found}) as found where ${isInSet}` : found);
}

async function withPartOfText(log: Log): Promise<Log> {
  const { db, accountId, query } = log;
  return query.search ? { ...log, partOfText: await hasPartOfText(db, accountId, query.search) } : log;
}

function countOf(db: Db, matches: SQL): Promise<number> {
  return db.$count(sql`(${matches}) as matches`);
}

function newestOf({ db, accountId }: Log, matches: SQL, limit: number, offset = 0): Promise<LoggedCall[]> {
  const numbers = sql`any(array(${matches} order by wanted desc limit ${limit} offset ${offset}))`;
  return db
    .select()
    .from(calls)
    .where(and(eq(calls.accountId, accountId), eq(calls.number, numbers)))
    .orderBy(desc(calls.number));
}

/** Newest first. A count is exact only if the tallies know every filter, and the span of time holds the whole block. */
async function readTallies(log: Log): Promise<(Block & { isExact: boolean })[]> {
  const { db, accountId, setId, query } = log;
  const { logId, userId, block, count, firstNumber, lastNumber, firstAt, lastAt } = callTallies;
  const isOfLog = and(eq(logId, setId ?? accountId), eq(userId, query.userId ?? ALL_USERS));
  // Most calls of a long log are successes, and their blocks need not be read for another code.
  const isFailure = query.returnCode && query.returnCode !== 'NMVS_SUCCESS' ? sql`outcome <> 'SUCCESS'` : undefined;
  const rows = await runRepeated<Record<'blocks', [number, number, number, boolean][] | null>>(
    db,
    sql`
    select json_agg(tally order by block desc) as blocks from (
      select block, json_build_array(sum(${count}), min(${firstNumber}), max(${lastNumber}), bool_and(${isInTime(query, firstAt, lastAt) ?? sql`true`})) as tally
      from ${callTallies}
      where ${and(isOfLog, isOfKind(callTallies, query), isFailure, isInTime(query, lastAt, firstAt))}
      group by ${block}
    ) as tallies`,
  );
  const isTallied = untalliedFilters(log) === undefined;
  return (rows[0]?.blocks ?? []).map(([count, first, last, isAllInTime]) => ({
    count,
    first,
    last,
    isExact: isTallied && isAllInTime,
  }));
}

/** An open log asks for this after nearly every call, so it has a prepared statement. */
const callsBetween = repeatedQuery((db) =>
  db
    .select()
    .from(calls)
    .where(
      and(
        eq(calls.accountId, sql.placeholder('accountId')),
        between(calls.number, sql.placeholder('first'), sql.placeholder('last')),
      ),
    )
    .orderBy(desc(calls.number)),
);

function readFromBlock(log: Log, { count, first, last }: Block, limit: number, offset: number): Promise<LoggedCall[]> {
  // The lowest numbers must belong to the older matches. If every number matches, the page is just a range of them.
  const lowest = first + count - offset - limit;
  if (count < last - first + 1) return newestOf(log, matchesBetween(log, lowest, last), limit, offset);
  return callsBetween(log.db).execute({ accountId: log.accountId, first: lowest, last: last - offset });
}

const lastKnown = ({ query }: Log): number => callOfTransactionId(query.newerThan ?? '')?.number ?? 0;

type Found = { rows: LoggedCall[]; total: number };

/** No statement reads more than one block, so other statements can run in between. */
async function pageByBlocks(log: Log, page: PageRequest): Promise<Found> {
  const rows: LoggedCall[] = [];
  const known = lastKnown(log);
  let [offset, total, room] = [offsetOf(page), 0, page.limit];
  for (const { first, last, isExact, ...tally } of await readTallies(log)) {
    const count = isExact ? tally.count : await countOf(log.db, matchesBetween(log, first, last));
    const onPage = Math.max(0, Math.min(room, count - offset));
    // No more calls can be new than there are numbers after the known one.
    const limit = Math.min(onPage, last - known);
    if (limit > 0) rows.push(...(await readFromBlock(log, { count, first, last }, limit, offset)));
    room -= onPage;
    offset = Math.max(0, offset - count);
    total += count;
  }
  return { rows, total };
}

async function pageByWholeText(log: Log, text: string, page: PageRequest): Promise<Found> {
  const [matches, offset] = [matchesOfWholeText(log, text), offsetOf(page)];
  const rows = await newestOf(log, matches, page.limit, offset);
  return { rows, total: offset === 0 && rows.length < page.limit ? rows.length : await countOf(log.db, matches) };
}

/** One page of a log, newest first, and how many calls match in all. */
export async function pageCalls(log: Log, page: PageRequest): Promise<Found> {
  const found = log.query.search ? await pageByWholeText(log, log.query.search, page) : undefined;
  const { rows, total } = found?.total ? found : await pageByBlocks(await withPartOfText(log), page);
  return { rows: rows.filter(({ number }) => number > lastKnown(log)), total };
}

async function* pagesUpTo(log: Log, upTo: number, matchesUpTo: (last: number) => SQL): AsyncGenerator<LoggedCall[]> {
  for (let last: number | undefined = upTo + 1; last !== undefined; ) {
    const rows = await newestOf(log, matchesUpTo(last - 1), CALLS_PER_QUERY);
    if (rows.length > 0) yield rows;
    last = rows[CALLS_PER_QUERY - 1]?.number;
  }
}

/** The same calls as all pages together, newest first. Calls that arrive meanwhile are left out. */
export async function* allCalls(given: Log): AsyncGenerator<LoggedCall[]> {
  const whole = given.query.search && matchesOfWholeText(given, given.query.search);
  const [newest] = whole ? await newestOf(given, whole, 1) : [];
  if (newest)
    return yield* pagesUpTo(
      given,
      newest.number,
      (last) => sql`select wanted from (${whole}) as whole where wanted <= ${last}`,
    );
  const log = await withPartOfText(given);
  for (const { first, last } of await readTallies(log))
    yield* pagesUpTo(log, last, (upTo) => matchesBetween(log, first, upTo));
}
