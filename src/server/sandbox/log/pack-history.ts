import { and, eq, inArray, type SQL, sql } from 'drizzle-orm';
import type { HistoryEntry } from '../../../contract/call-log.ts';
import { offsetOf, type Page, type PageRequest, toPage } from '../../../contract/paging.ts';
import type { Db } from '../../platform/database/database.ts';
import { callItems, calls, diagnoses, unansweredPacks } from '../tables.ts';
import { ofCalls } from './of-calls.ts';
import { withDiagnoses } from './read-diagnoses.ts';

type Place = { number: number; position: number; isUnanswered: boolean };

/** Each call that named the pack, or meant it with another serial number. A call that did both appears once. */
function placesOf(accountId: string, serial: string): SQL {
  const ofAccount = sql`account_id = ${accountId}`;
  return sql`select number, position, false as "isUnanswered" from ${callItems} where ${ofAccount} and serial_number = ${serial}
    union all select number, position, false from ${diagnoses} as meant where ${ofAccount} and intended_serial = ${serial}
      and (select serial_number from ${callItems}
        where ${ofAccount} and number = meant.number and position = meant.position) is distinct from ${serial}
    union all select number, position, true from ${unansweredPacks} as named where ${ofAccount} and serial_number = ${serial}
      and not exists (select from ${diagnoses} where ${ofAccount} and number = named.number and intended_serial = ${serial} offset 0)`;
}

function isAt(table: typeof callItems | typeof unansweredPacks, accountId: string, places: Place[]): SQL | undefined {
  const [numbers, positions] = [places.map(({ number }) => number), places.map(({ position }) => position)];
  return and(eq(table.accountId, accountId), inArray(table.number, numbers), inArray(table.position, positions));
}

export async function packHistory(
  db: Db,
  accountId: string,
  query: PageRequest & { serial: string },
): Promise<Page<HistoryEntry>> {
  const all = sql`(${placesOf(accountId, query.serial)}) as places`;
  const { rows: places } = await db.execute<Place>(sql`select number::float8, position, "isUnanswered" from ${all}
    order by places.number desc, position desc limit ${query.limit} offset ${offsetOf(query)}`);
  const numbers = places.map(({ number }) => number);
  // Only for this page, because a join would look up the call of every item in the history.
  const itsCalls = await db
    .select()
    .from(calls)
    .where(ofCalls(calls, accountId, numbers));
  const items = await db
    .select()
    .from(callItems)
    .where(isAt(callItems, accountId, places));
  const unanswered = await db
    .select()
    .from(unansweredPacks)
    .where(isAt(unansweredPacks, accountId, places));
  const entries = (await withDiagnoses(db, accountId, places)).flatMap((place): HistoryEntry[] => {
    const { number, position, isUnanswered, diagnosis } = place;
    const call = itsCalls.find((each) => each.number === number);
    if (!call) return [];
    const { nmvsTrxId, at: startDate, userId, operation, returnCode, outcome, sentByPortal } = call;
    const isHere = (pack: { number: number; position: number }): boolean =>
      pack.number === number && pack.position === position;
    // A request that could not be read has no item. The sandbox then knows only which pack it meant.
    const unread = { productCode: '', batchId: null, expiryDate: null, serialNumber: query.serial };
    const sent = (isUnanswered ? unanswered : items).find(isHere) ?? unread;
    const ofCall = { nmvsTrxId, startDate, userId, sentByPortal, operation, returnCode, outcome };
    return [
      { ...ofCall, position, state: null, reason: null, ...sent, diagnosis: isUnanswered ? undefined : diagnosis },
    ];
  });
  return toPage(entries, await db.$count(all), query);
}
