import { and, between, desc, eq, gte, lte, type SQL, sql } from 'drizzle-orm';
import type { PgColumn } from 'drizzle-orm/pg-core';
import type { LogQuery } from '../../../contract/call-log.ts';
import { offsetOf } from '../../../contract/paging.ts';
import type { Db } from '../../platform/database/database.ts';
import { ALL_USERS, callItems, callSets, calls, callTallies } from '../tables.ts';
import { callOfTransactionId } from '../transaction-id.ts';

export type LoggedCall = typeof calls.$inferSelect;

/** The account's calls, or those of one of its sets. */
interface Log {
  db: Db;
  accountId: string;
  setId: string | undefined;
  query: LogQuery;
}

/** `count` matching calls have numbers from `first` to `last`. */
interface Block {
  count: number;
  first: number;
  last: number;
}

function isOfKind(table: typeof calls | typeof callTallies, { operation, outcome }: LogQuery): SQL | undefined {
  const byOperation =
    operation?.toLowerCase() === 'ping'
      ? sql`${table.operation} like 'Ping%'`
      : sql`upper(${table.operation}) = upper(${operation})`;
  return and(operation ? byOperation : undefined, outcome && eq(table.outcome, outcome));
}

function isInTime({ from, to }: LogQuery, afterFrom: PgColumn, beforeTo: PgColumn): SQL | undefined {
  return and(from && gte(afterFrom, from), to && lte(beforeTo, to));
}

function passesFilters(query: LogQuery): SQL | undefined {
  const isOfUser = query.userId ? eq(calls.userId, query.userId) : undefined;
  return and(isOfUser, isOfKind(calls, query), isInTime(query, calls.at, calls.at));
}

/** Narrows a query for the column `wanted` to the calls that pass the filters. Each is looked up on its own. */
function filtered({ accountId, query }: Log, numbers: SQL): SQL {
  const filters = passesFilters(query);
  const passes = sql`(select true from ${calls} where account_id = ${accountId} and number = wanted and ${filters})`;
  return sql`select wanted from (${numbers}) as candidates ${filters && sql`where ${passes}`}`;
}

function matchesBetween(log: Log, first: number, last: number): SQL {
  const { accountId, setId, query } = log;
  if (setId)
    return filtered(
      log,
      sql`select number as wanted from ${callSets} where set_id = ${setId} and number between ${first} and ${last}`,
    );
  const matches = and(eq(calls.accountId, accountId), between(calls.number, first, last), passesFilters(query));
  return sql`select number as wanted from ${calls} where ${matches}`;
}

/** Each part of the union uses its own index. An OR would use none of them. */
function matchesOfSearch(log: Log, text: string): SQL {
  const { accountId, setId } = log;
  const byId = callOfTransactionId(text.toLowerCase().replace(/^sbx-/, ''));
  const found = sql`select number as wanted from ${callItems} where account_id = ${accountId} and serial_number = ${text}
    union select number from ${callItems} where account_id = ${accountId} and client_trx_id = ${text}
    union select number from ${calls} where account_id = ${accountId} and client_trx_id = ${text}
    union select number from ${calls} where account_id = ${accountId} and number = ${byId?.number ?? 0} and nmvs_trx_id = ${byId?.nmvsTrxId ?? ''}`;
  const isInSet = sql`(select true from ${callSets} where set_id = ${setId} and number = wanted)`;
  return filtered(log, setId ? sql`select wanted from (${found}) as found where ${isInSet}` : found);
}

function countOf(db: Db, matches: SQL): Promise<number> {
  return db.$count(sql`(${matches}) as matches`);
}

function newestOf({ db, accountId }: Log, matches: SQL, limit: number, offset: number): Promise<LoggedCall[]> {
  const numbers = sql`any(array(${matches} order by wanted desc limit ${limit} offset ${offset}))`;
  return db
    .select()
    .from(calls)
    .where(and(eq(calls.accountId, accountId), eq(calls.number, numbers)))
    .orderBy(desc(calls.number));
}

/** Newest first. Only a block in which the span of time begins or ends has to be counted. */
async function readBlocks(log: Log): Promise<Block[]> {
  const { db, accountId, setId, query } = log;
  const { logId, userId, block, count, firstNumber, lastNumber, firstAt, lastAt } = callTallies;
  const isOfLog = and(eq(logId, setId ?? accountId), eq(userId, query.userId ?? ALL_USERS));
  const { rows } = await db.execute<Record<'blocks', [number, number, number, boolean][] | null>>(sql`
    select json_agg(tally order by block desc) as blocks from (
      select block, json_build_array(sum(${count}), min(${firstNumber}), max(${lastNumber}), bool_and(${isInTime(query, firstAt, lastAt) ?? sql`true`})) as tally
      from ${callTallies}
      where ${and(isOfLog, isOfKind(callTallies, query), isInTime(query, lastAt, firstAt))}
      group by ${block}
    ) as tallies`);
  const blocks: Block[] = [];
  for (const [count, first, last, isAllInTime] of rows[0]?.blocks ?? [])
    blocks.push({ first, last, count: isAllInTime ? count : await countOf(db, matchesBetween(log, first, last)) });
  return blocks;
}

function readFromBlock(log: Log, { count, first, last }: Block, limit: number, offset: number): Promise<LoggedCall[]> {
  // The lowest numbers must belong to the older matches. If every number matches, the newer ones can be skipped too.
  const skipped = count === last - first + 1 ? offset : 0;
  return newestOf(log, matchesBetween(log, first + count - offset - limit, last - skipped), limit, offset - skipped);
}

/** One page of a log, newest first, and how many calls match in all. */
export async function pageCalls(log: Log): Promise<{ rows: LoggedCall[]; total: number }> {
  const { db, query } = log;
  let offset = offsetOf(query);
  if (query.search) {
    const matches = matchesOfSearch(log, query.search);
    const rows = await newestOf(log, matches, query.limit, offset);
    return { rows, total: offset === 0 && rows.length < query.limit ? rows.length : await countOf(db, matches) };
  }
  const rows: LoggedCall[] = [];
  let total = 0;
  for (const block of await readBlocks(log)) {
    const limit = Math.min(query.limit - rows.length, block.count - offset);
    if (limit > 0) rows.push(...(await readFromBlock(log, block, limit, offset)));
    offset = Math.max(0, offset - block.count);
    total += block.count;
  }
  return { rows, total };
}
