import { and, eq, inArray, sql } from 'drizzle-orm';
import type { Finding } from '../../../domain/diagnosis/causes.ts';
import { isUndo, OPERATIONS, operationOf } from '../../../domain/operations.ts';
import type { Db } from '../../platform/database/database.ts';
import { callItems, calls } from '../tables.ts';

export type Item = typeof callItems.$inferSelect;

/** How far back a pack's history is read, so that a pack in a load test costs no more than any other. */
const LOOK_BACK = 50;
const CHANGING = OPERATIONS.filter(({ action }) => action?.sets).map(({ code }) => code);

/** The pack was refused because it is already in the state that was asked for. */
export function isAlreadyDone({ operation: code, returnCode, state, reason }: Item): boolean {
  const operation = operationOf(code);
  if (!returnCode.startsWith('NMVS_NC_PCK')) return false;
  return isUndo(operation) ? state === 'ACTIVE' : reason === operation.action?.sets;
}

/** For each item, a finding if the last call that changed its pack had asked for the same. */
export async function findRepeats(db: Db, accountId: string, items: Item[]): Promise<Map<Item, Finding>> {
  if (items.length === 0) return new Map();
  const array = (values: unknown[]) => sql`${sql.param(values.map(String))}::text[]`;
  const rows = await db
    .select({
      place: sql<number>`place::int`,
      number: sql<string>`earlier.number::text`,
      code: sql<string>`earlier.operation`,
    })
    .from(
      sql`unnest(${array(items.map((item) => item.serialNumber))}, ${array(items.map((item) => item.number))}::bigint[],
          ${array(items.map((item) => item.position))}::int[]) with ordinality as asked (serial, call, item, place)
        cross join lateral (
          select number, operation from (
            select * from ${callItems}
            where account_id = ${accountId} and serial_number = serial and number <= call
            order by number desc limit ${LOOK_BACK}
          ) as recent
          where (number, position) < (call, item) and outcome = 'SUCCESS' and operation = any(${array(CHANGING)})
          order by number desc, position desc limit 1
        ) as earlier`,
    );
  const numbers = [...new Set(rows.map(({ number }) => Number(number)))];
  const earlierCalls = await db
    .select({ number: calls.number, clientTrxId: calls.clientTrxId })
    .from(calls)
    .where(and(eq(calls.accountId, accountId), inArray(calls.number, numbers)));
  const repeats = new Map<Item, Finding>();
  for (const { place, number, code } of rows) {
    const item = items[place - 1] as Item;
    const [first, second] = [operationOf(code), operationOf(item.operation)];
    if (first.action !== second.action || isUndo(first) !== isUndo(second)) continue;
    const id = earlierCalls.find((call) => call.number === Number(number))?.clientTrxId;
    const note = `Your ${code} with ClientTrxId ${id} had already done this to pack ${item.serialNumber}.`;
    repeats.set(item, { cause: 'REPEATED_REQUEST', note });
  }
  return repeats;
}
