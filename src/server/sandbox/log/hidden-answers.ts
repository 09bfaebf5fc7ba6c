import { and, eq, inArray, isNotNull, notExists, type SQL, sql } from 'drizzle-orm';
import { HIDDEN } from '../../../domain/return-codes.ts';
import type { Db } from '../../platform/database/database.ts';
import { bulks, callBodies, callItems, calls, hiddenAnswers } from '../tables.ts';
import { ofCalls } from './of-calls.ts';
import { changeCountedCalls } from './tallies.ts';

type HiddenRow = typeof hiddenAnswers.$inferSelect;

/** Each may move a response of 1 MB. */
const ANSWERS_PER_TRANSACTION = 100;

const numbersOf = (rows: { number: number }[]): number[] => [...new Set(rows.map(({ number }) => number))];

/** The serial numbers whose answers are hidden, for each of these bulks. The caller holds the account's lock. */
export async function secretsOfBulks(
  tx: Db,
  accountId: string,
  asked: (typeof bulks.$inferSelect)[],
): Promise<Map<number, string[]>> {
  const numbers = numbersOf(asked.filter(({ hidden }) => hidden > 0));
  if (numbers.length === 0) return new Map();
  const rows = await tx
    .select({ number: hiddenAnswers.number, serials: sql<string[]>`json_agg(distinct serial_number)` })
    .from(hiddenAnswers)
    .where(ofCalls(hiddenAnswers, accountId, numbers))
    .groupBy(hiddenAnswers.number);
  return new Map(rows.map(({ number, serials }) => [number, serials]));
}

function asTable(rows: HiddenRow[]): SQL {
  const answers = rows.map(({ number, position, answer }) => ({ number, position, ...answer }));
  return sql`jsonb_to_recordset(${JSON.stringify(answers)}::text::jsonb)
    as given (number bigint, position int, "returnCode" text, outcome text, state text, reason text)`;
}

/** Only a single call has the answer of its item. A bulk has counts instead. */
async function showItems(tx: Db, accountId: string, rows: HiddenRow[]): Promise<void> {
  const numbers = numbersOf(rows);
  const given = asTable(rows);
  await tx.execute(sql`update ${callItems}
    set return_code = given."returnCode", outcome = given.outcome, state = given.state, reason = given.reason from ${given}
    where ${ofCalls(callItems, accountId, numbers)} and ${callItems.number} = given.number and ${callItems.position} = given.position`);
  await changeCountedCalls(
    tx,
    accountId,
    numbers,
    sql`update ${calls} set return_code = given."returnCode", outcome = given.outcome from ${given}
      where ${ofCalls(calls, accountId, numbers)} and ${calls.number} = given.number and ${calls.outcome} = ${HIDDEN}`,
  );
  await tx.execute(sql`update ${bulks} set hidden = hidden - shown.total, failed = ${bulks.failed} + shown.failed
    from (select number, count(*) as total, count(*) filter (where outcome <> 'SUCCESS') as failed from ${given} group by number) as shown
    where ${ofCalls(bulks, accountId, numbers)} and ${bulks.number} = shown.number`);
}

/** A response stays hidden while it tells the state of another secret pack. */
async function showResponses(tx: Db, accountId: string, numbers: number[]): Promise<void> {
  const stillHidden = tx
    .select()
    .from(hiddenAnswers)
    .where(and(eq(hiddenAnswers.accountId, accountId), eq(hiddenAnswers.number, callBodies.number)));
  await tx
    .update(callBodies)
    .set({ response: sql`hidden_response`, hiddenResponse: null })
    .where(and(ofCalls(callBodies, accountId, numbers), isNotNull(callBodies.hiddenResponse), notExists(stillHidden)));
}

/** Moves some hidden answers of these packs into the log. True if none is left. The caller holds the account's lock. */
export async function showHiddenAnswers(tx: Db, accountId: string, serials: string[]): Promise<boolean> {
  const isOfPacks = and(eq(hiddenAnswers.accountId, accountId), inArray(hiddenAnswers.serialNumber, serials));
  const rows = await tx
    .delete(hiddenAnswers)
    .where(
      sql`ctid = any(array(select ctid from ${hiddenAnswers} where ${isOfPacks} limit ${ANSWERS_PER_TRANSACTION}))`,
    )
    .returning();
  const items = rows.filter(({ answer }) => answer !== null);
  if (items.length > 0) await showItems(tx, accountId, items);
  await showResponses(tx, accountId, numbersOf(rows));
  return rows.length < ANSWERS_PER_TRANSACTION;
}
