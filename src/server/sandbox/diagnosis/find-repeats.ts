import { and, eq, inArray, sql } from 'drizzle-orm';
import type { Finding } from '../../../domain/diagnosis/causes.ts';
import { isUndo, OPERATIONS, operationOf } from '../../../domain/operations.ts';
import type { Db } from '../../platform/database/database.ts';
import { callItems, calls } from '../tables.ts';

export type Item = typeof callItems.$inferSelect;

/** How far back a pack's history is read, so that a pack in a load test costs no more than any other. */
const LOOK_BACK = 50;
const CHANGING = OPERATIONS.filter(({ action }) => action?.sets).map(({ code }) => code);

const SET_BY_ANOTHER_USER = 'NMVS_NC_PCK_21';

/** The pack was refused because it is already in the state that was asked for, or because another user changed it. */
export function mayFollowOwnChange({ operation: code, returnCode, state, reason }: Item): boolean {
  const operation = operationOf(code);
  if (!returnCode.startsWith('NMVS_NC_PCK')) return false;
  return isUndo(operation)
    ? state === 'ACTIVE' || returnCode === SET_BY_ANOTHER_USER
    : reason === operation.action?.sets;
}

/** For each item, a finding if the last call that changed its pack explains the refusal. */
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
  const numbers = [...new Set([...rows, ...items].map(({ number }) => Number(number)))];
  const involved = await db
    .select({ number: calls.number, clientTrxId: calls.clientTrxId, userId: calls.userId })
    .from(calls)
    .where(and(eq(calls.accountId, accountId), inArray(calls.number, numbers)));
  const byNumber = new Map(involved.map((call) => [call.number, call]));
  const repeats = new Map<Item, Finding>();
  for (const { place, number, code } of rows) {
    const item = items[place - 1] as Item;
    const [first, second] = [operationOf(code), operationOf(item.operation)];
    if (first.action !== second.action) continue;
    const [earlier, later] = [byNumber.get(Number(number)), byNumber.get(item.number)];
    const isRepeat = isUndo(first) === isUndo(second);
    const call = `${code} with ClientTrxId ${earlier?.clientTrxId}`;
    if (earlier?.userId && later?.userId && earlier.userId !== later.userId) {
      const note = `User ${earlier.userId} changed pack ${item.serialNumber} by a ${call}.`;
      if (isRepeat || item.returnCode === SET_BY_ANOTHER_USER) repeats.set(item, { cause: 'ANOTHER_USER', note });
    } else if (isRepeat) {
      const note = `Your ${call} had already done this to pack ${item.serialNumber}.`;
      repeats.set(item, { cause: 'REPEATED_REQUEST', note });
    }
  }
  return repeats;
}
