// Reads a set's log for grading. No statement reads more than a page, so other statements can run in between.
import { and, asc, eq, type SQL, sql } from 'drizzle-orm';
import type { GradedCall, GradedItem } from '../../../domain/baseline/grade.ts';
import { packsOfChecks } from '../../../domain/checks/all-checks.ts';
import { isBulk, operationOf } from '../../../domain/operations.ts';
import type { Db } from '../../platform/database/database.ts';
import type { PackSet } from '../packs/pack-sets.ts';
import { callItems, callSets, calls, diagnoses, WHOLE_CALL } from '../tables.ts';
import { alertIdOf, itemTransactionId } from '../transaction-id.ts';

const CALLS_PER_QUERY = 200;
const ITEMS_PER_QUERY = 2000;

/** Some positions of one call. */
interface Slice {
  number: number;
  first: number;
  last: number;
}

type ItemRow = Omit<GradedItem, 'answer'> &
  NonNullable<GradedItem['answer']> & { number: number; position: number; outcome: string };

function toGradedItem(call: Pick<GradedCall, 'nmvsTrxId' | 'operation'>, row: ItemRow): GradedItem {
  const { number: _number, position, outcome, returnCode, state, reason, ...sent } = row;
  const id = (): string =>
    isBulk(operationOf(call.operation)) ? itemTransactionId(call.nmvsTrxId, position) : call.nmvsTrxId;
  return { answer: { returnCode, state, reason, alertId: outcome === 'ALERT' ? alertIdOf(id()) : undefined }, ...sent };
}

function readCalls(db: Db, { id, accountId }: PackSet, after: number, upTo: number) {
  const { number, nmvsTrxId, at, userId, operation, returnCode, itemCount, bulkNumber } = calls;
  const details = { sentPacks: calls.sentPacks, conditions: calls.conditions, usedCredentials: calls.usedCredentials };
  // Each call is looked up separately. With a list, the planner would read all of the account's rows.
  const rows = sql`${calls}.ctid = any(array(
    select (select ctid from ${calls} where account_id = ${accountId} and number = page.number) from (
      select number from ${callSets} where set_id = ${id} and number > ${after} and number <= ${upTo}
      order by number limit ${CALLS_PER_QUERY}) as page))`;
  return db
    .select({ number, nmvsTrxId, at, userId, operation, returnCode, itemCount, bulkNumber, ...details })
    .from(calls)
    .where(and(rows, eq(calls.accountId, accountId)))
    .orderBy(asc(number));
}

/** Groups whole small calls, and cuts large ones, into the slices that one query reads. */
function* slicesOf(page: { number: number; itemCount: number }[]): Generator<Slice[]> {
  let slices: Slice[] = [];
  let items = 0;
  for (const { number, itemCount } of page) {
    for (let first = 0; first === 0 || first < itemCount; first += ITEMS_PER_QUERY) {
      slices.push({ number, first: first || WHOLE_CALL, last: first + ITEMS_PER_QUERY - 1 });
      items += Math.min(ITEMS_PER_QUERY, itemCount - first);
      if (items < ITEMS_PER_QUERY) continue;
      yield slices;
      slices = [];
      items = 0;
    }
  }
  if (slices.length > 0) yield slices;
}

/** `offset 0` keeps the planner on the primary key. By serial it would read a pack's whole history for each slice. */
function rowsIn(table: typeof callItems | typeof diagnoses, accountId: string, slices: Slice[]): SQL {
  const column = (name: keyof Slice): SQL => sql`${sql.param(slices.map((slice) => slice[name]))}::bigint[]`;
  return sql`unnest(${column('number')}, ${column('first')}, ${column('last')}) as slice (wanted, first, last)
    cross join lateral (select * from ${table}
      where account_id = ${accountId} and number = wanted and position between first and last offset 0) as found`;
}

/** The set's calls with numbers after `after` and up to `upTo`, in the order of the log. Only items on the set's own packs are included. */
export async function* gradedCalls(db: Db, set: PackSet, after: number, upTo: number): AsyncGenerator<GradedCall> {
  const checkPacks = packsOfChecks(set.checks ?? {});
  const casePacks = set.plan?.flatMap(({ attempts }) => attempts.flat()) ?? [];
  const anyOf = (values: string[]): SQL => sql`any(${sql.param([...new Set(values)])}::text[])`;
  const isPlanned = anyOf([...casePacks, ...checkPacks].map(({ serialNumber }) => serialNumber));
  // A label that was read wrongly may keep nothing but its product code.
  const isCheckProduct = sql`position = 0 and product_code = ${anyOf(checkPacks.map(({ productCode }) => productCode))}`;
  let page = await readCalls(db, set, after, upTo);
  for (; page.length > 0; page = await readCalls(db, set, page.at(-1)?.number ?? upTo, upTo)) {
    const found = new Map(
      page.map((call) => [call.number, { call, items: [] as GradedItem[], intended: [] as string[] }]),
    );
    let given = 0;
    // After the calls, so that a result among them finds all items of its bulk.
    for (const slices of slicesOf(page)) {
      const items = await db.execute<ItemRow & Record<string, unknown>>(sql`
        select number::float8, operation, scheme, product_code as "productCode", batch_id as "batchId", expiry_date as "expiryDate",
          serial_number as "serialNumber", return_code as "returnCode", outcome, state, reason, position
        from ${rowsIn(callItems, set.accountId, slices)}
        where serial_number = ${isPlanned} or ${isCheckProduct} order by position`);
      // Converted slice by slice, because all items of a large bulk at once would hold up other callers.
      for (const row of items.rows) {
        const ofCall = found.get(row.number);
        ofCall?.items.push(toGradedItem(ofCall.call, row));
      }
      const meant = await db.execute<{ number: number; serial: string }>(sql`
        select distinct number::float8, intended_serial as serial
        from ${rowsIn(diagnoses, set.accountId, slices)} where intended_serial = ${isPlanned}`);
      for (const { number, serial } of meant.rows) found.get(number)?.intended.push(serial);

      // Each call is passed on as soon as it is complete, because a page of large bulks would not fit in memory.
      const { number, last } = slices.at(-1) as Slice;
      const isWhole = (call: (typeof page)[number]): boolean =>
        call.number < number || (call.number === number && call.itemCount <= last + 1);
      for (let call = page[given]; call && isWhole(call); call = page[++given]) {
        const { items = [], intended } = found.get(call.number) ?? {};
        found.delete(call.number);
        yield {
          ...call,
          items: items.length > 0 ? items : (call.sentPacks ?? []),
          intendedSerials: intended,
          replyWasLost: call.conditions?.includes('LOST_REPLY'),
          answerWasSimulated: call.conditions?.includes('ANSWER'),
        };
      }
    }
  }
}
