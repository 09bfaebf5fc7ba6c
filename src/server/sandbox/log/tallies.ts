// Counting a long log is slow. So the code that adds or removes calls also updates these counts, under the account's lock.
import { and, eq, type SQL, sql } from 'drizzle-orm';
import type { Db } from '../../platform/database/database.ts';
import { columnList, givenRows } from '../../platform/database/given-rows.ts';
import { insertRows } from '../../platform/database/insert-rows.ts';
import { ALL_USERS, callSets, calls, callTallies } from '../tables.ts';
import { ofCalls } from './of-calls.ts';

type NewTally = Omit<typeof callTallies.$inferSelect, 'firstAt' | 'lastAt'>;
type Counted = Pick<typeof calls.$inferSelect, 'accountId' | 'userId' | 'number' | 'at' | 'operation' | 'outcome'>;

/** Stored tallies depend on this size. To read a page, the code reads all tallies and at most the calls of one block. */
const BLOCK = 10_000;

const NEW_TALLY = {
  accountId: 'uuid',
  logId: 'uuid',
  userId: 'text',
  block: 'int',
  operation: 'text',
  outcome: 'text',
  count: 'int',
  firstNumber: 'bigint',
  lastNumber: 'bigint',
};

const INSERT = sql.raw(`insert into call_tallies (${columnList(NEW_TALLY)}, first_at, last_at)`);
const ADD_TO_STORED = sql.raw(`on conflict (log_id, user_id, block, operation, outcome) do update set
  count = call_tallies.count + excluded.count,
  first_number = least(call_tallies.first_number, excluded.first_number),
  last_number = greatest(call_tallies.last_number, excluded.last_number),
  first_at = least(call_tallies.first_at, excluded.first_at),
  last_at = greatest(call_tallies.last_at, excluded.last_at)`);

/** For the calls that one transaction adds to these logs. They have one time, and rising numbers in each log. */
export function countNewCalls(added: { logId: string; call: Counted }[]): SQL | false {
  const [first] = added;
  if (!first) return false;
  const tallies = new Map<string, NewTally>();
  function count(logId: string, userId: string, { accountId, number, operation, outcome }: Counted): void {
    const block = Math.floor(number / BLOCK);
    const key = `${logId} ${userId} ${block} ${operation} ${outcome}`;
    const tally = tallies.get(key);
    if (tally) {
      tally.count += 1;
      tally.lastNumber = number;
    } else {
      tallies.set(key, {
        accountId,
        logId,
        userId,
        block,
        operation,
        outcome,
        count: 1,
        firstNumber: number,
        lastNumber: number,
      });
    }
  }
  for (const { logId, call } of added) {
    count(logId, ALL_USERS, call);
    if (call.userId) count(logId, call.userId, call);
  }
  return sql`${INSERT} select given.*, at, at from ${givenRows(NEW_TALLY, [...tallies.values()])},
    (select ${first.call.at.toISOString()}::text::timestamptz as at offset 0) as commit ${ADD_TO_STORED}`;
}

/** The tallies of stored calls. `members` has the columns log_id and wanted, a call's number. */
function talliesOf(accountId: string, members: SQL): SQL {
  return sql`select ${accountId}::uuid as account_id, log_id, counted.user_id, (number / ${sql.raw(`${BLOCK}`)})::int as block, operation, outcome,
      count(*) as count, min(number), max(number), min(at) as first_at, max(at) as last_at
    from ${members} cross join lateral (
      select user_id, number, at, operation, outcome from ${calls} where account_id = ${accountId} and number = wanted limit 1
    ) as call cross join lateral (values (${ALL_USERS}::text), (call.user_id)) as counted (user_id)
    where counted.user_id is not null group by 2, 3, 4, 5, 6`;
}

/** How many calls of a set's log have numbers up to this one. */
export function countUpTo(setId: string, number: number): SQL {
  const block = Math.floor(number / BLOCK);
  return sql`((select coalesce(sum(count), 0) from ${callTallies} where log_id = ${setId} and user_id = ${ALL_USERS} and block < ${block})
    + (select count(*) from ${callSets} where set_id = ${setId} and number between ${block * BLOCK} and ${number}))`;
}

/** For calls that were stored without being counted in these logs. */
export function countStored(accountId: string, members: SQL): SQL {
  return sql`${INSERT} ${talliesOf(accountId, members)} ${ADD_TO_STORED}`;
}

/** Puts calls of earlier transactions into the logs of sets, unless they are there. */
export async function joinStoredCalls(
  tx: Db,
  accountId: string,
  joins: { setId: string; number: number }[],
): Promise<void> {
  if (joins.length === 0) return;
  const rows = joins.map(({ setId, number }) => ({ accountId, setId, number }));
  await tx.execute(sql`with joined as (
    ${insertRows(callSets, rows)} on conflict do nothing returning set_id as log_id, number as wanted
  ) ${countStored(accountId, sql`joined`)}`);
}

/** The opposite of `countStored`. It may leave tallies of zero. */
function uncountStored(accountId: string, members: SQL): SQL {
  return sql`update ${callTallies} as kept set count = kept.count - gone.count from (${talliesOf(accountId, members)}) as gone
    where (kept.log_id, kept.user_id, kept.block, kept.operation, kept.outcome)
      = (gone.log_id, gone.user_id, gone.block, gone.operation, gone.outcome)`;
}

async function deleteEmptyTallies(tx: Db, accountId: string): Promise<void> {
  await tx.delete(callTallies).where(and(eq(callTallies.accountId, accountId), eq(callTallies.count, 0)));
}

/** The one way to delete calls' own rows, and their places in sets. */
export async function deleteCountedCalls(tx: Db, accountId: string, numbers: number[]): Promise<void> {
  if (numbers.length === 0) return;
  // All parts of one statement see the calls as they were before it.
  await tx.execute(sql`with
    of_sets as (delete from ${callSets} where ${ofCalls(callSets, accountId, numbers)} returning set_id as log_id, number as wanted),
    of_account as (delete from ${calls} where ${ofCalls(calls, accountId, numbers)} returning account_id as log_id, number as wanted)
    ${uncountStored(accountId, sql`(table of_sets union all table of_account) as members`)}`);
  await deleteEmptyTallies(tx, accountId);
}

/** The one way to change the outcome of stored calls. `change` is the statement that updates them. */
export async function changeCountedCalls(tx: Db, accountId: string, numbers: number[], change: SQL): Promise<void> {
  const members = sql`(
    select set_id as log_id, number as wanted from ${callSets} where ${ofCalls(callSets, accountId, numbers)}
    union all select account_id, number from ${calls} where ${ofCalls(calls, accountId, numbers)}) as members`;
  await tx.execute(uncountStored(accountId, members));
  await tx.execute(change);
  await tx.execute(countStored(accountId, members));
  await deleteEmptyTallies(tx, accountId);
}
