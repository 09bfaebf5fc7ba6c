import { and, asc, desc, eq, gte, inArray, lte, ne, type SQL, sql } from 'drizzle-orm';
import type { CallItem, LogQuery, TestResult } from '../../../contract/call-log.ts';
import { found } from '../../../contract/errors.ts';
import { offsetOf, type Page, type PageRequest, toPage } from '../../../contract/paging.ts';
import { RETURN_CODES } from '../../../domain/return-codes.ts';
import type { Db } from '../../platform/database/database.ts';
import { diagnosesOfCalls, withDiagnoses } from '../diagnosis/read-diagnoses.ts';
import { bulks, callBodies, callItems, callSets, calls, packSets } from '../tables.ts';
import { alertIdOf, callOfTransactionId } from '../transaction-id.ts';

export type LoggedCall = typeof calls.$inferSelect;

/** Each arm has an index of its own, which an OR would not use. */
function matchesSearch(accountId: string, text: string): SQL {
  const byId = callOfTransactionId(text.toLowerCase().replace(/^sbx-/, ''));
  return sql`${calls.number} = any(array(
    select number from ${callItems} where account_id = ${accountId} and serial_number = ${text}
    union select number from ${callItems} where account_id = ${accountId} and client_trx_id = ${text}
    union select number from ${calls} where account_id = ${accountId} and client_trx_id = ${text}
    union select number from ${calls} where account_id = ${accountId} and number = ${byId?.number ?? 0} and nmvs_trx_id = ${byId?.nmvsTrxId ?? ''}))`;
}

function filters(accountId: string, { operation, outcome, from, to, search }: LogQuery): SQL | undefined {
  const byOperation =
    operation?.toLowerCase() === 'ping'
      ? sql`${calls.operation} like 'Ping%'`
      : sql`upper(${calls.operation}) = upper(${operation})`;
  return and(
    operation ? byOperation : undefined,
    outcome && eq(calls.outcome, outcome),
    from && gte(calls.at, from),
    to && lte(calls.at, to),
    search ? matchesSearch(accountId, search) : undefined,
  );
}

export async function toResults(
  db: Db,
  accountId: string,
  rows: LoggedCall[],
  withBodies: boolean,
): Promise<TestResult[]> {
  if (rows.length === 0) return [];
  const numbers = rows.map(({ number }) => number);
  const ofRows = (table: typeof callSets | typeof bulks | typeof callBodies): SQL | undefined =>
    and(eq(table.accountId, accountId), inArray(table.number, numbers));
  const sets = await db
    .select({ number: callSets.number, id: packSets.id, name: packSets.name })
    .from(callSets)
    .innerJoin(packSets, and(eq(packSets.id, callSets.setId), eq(packSets.stage, 'READY')))
    .where(ofRows(callSets));
  const progress = await db.select().from(bulks).where(ofRows(bulks));
  const bodies = withBodies ? await db.select().from(callBodies).where(ofRows(callBodies)) : [];
  const diagnoses = await diagnosesOfCalls(db, accountId, numbers);
  return rows.map((row) => {
    const isOfRow = ({ number }: { number: number }): boolean => number === row.number;
    const body = bodies.find(isOfRow);
    return {
      nmvsTrxId: row.nmvsTrxId,
      extTrxId: row.clientTrxId,
      businessProcessId: row.operation,
      returnCode: row.returnCode,
      description: [RETURN_CODES[row.returnCode], row.detail].filter(Boolean).join(' '),
      outcome: row.outcome,
      alertId: row.outcome === 'ALERT' ? alertIdOf(row.nmvsTrxId) : undefined,
      startDate: row.at,
      version: row.version,
      softwareName: row.softwareName ?? undefined,
      softwareVersion: row.softwareVersion ?? undefined,
      itemCount: row.itemCount,
      testSets: sets.filter(isOfRow),
      bulk: progress.find(isOfRow),
      diagnosis: diagnoses.get(row.number),
      conditions: row.conditions ? [...new Set(row.conditions)] : undefined,
      inputData: body?.request.toString(),
      outputData: body?.response.toString(),
    };
  });
}

/** The account's calls, or those of one set, which the caller has found to be the account's own. */
export async function listCalls(db: Db, accountId: string, query: LogQuery, setId?: string): Promise<Page<TestResult>> {
  const inSet = setId
    ? inArray(calls.number, db.select({ number: callSets.number }).from(callSets).where(eq(callSets.setId, setId)))
    : undefined;
  const matches = and(eq(calls.accountId, accountId), inSet, filters(accountId, query));
  const rows = await db
    .select()
    .from(calls)
    .where(matches)
    .orderBy(desc(calls.number))
    .limit(query.limit)
    .offset(offsetOf(query));
  return toPage(await toResults(db, accountId, rows, query.bodies), await db.$count(calls, matches), query);
}

export async function findCall(db: Db, accountId: string, id: string): Promise<LoggedCall> {
  const { number, nmvsTrxId } = found(callOfTransactionId(id), 'Transaction');
  const [call] = await db
    .select()
    .from(calls)
    .where(and(eq(calls.accountId, accountId), eq(calls.number, number), eq(calls.nmvsTrxId, nmvsTrxId)));
  return found(call, 'Transaction');
}

export function findCalls(db: Db, accountId: string, ids: string[]): Promise<LoggedCall[]> {
  const numbers = ids.flatMap((id) => callOfTransactionId(id)?.number ?? []);
  return db
    .select()
    .from(calls)
    .where(and(eq(calls.accountId, accountId), inArray(calls.number, numbers)))
    .orderBy(asc(calls.number));
}

export async function listItems(
  db: Db,
  call: LoggedCall,
  query: PageRequest & { failedOnly: boolean },
): Promise<Page<CallItem>> {
  const matches = and(
    eq(callItems.accountId, call.accountId),
    eq(callItems.number, call.number),
    query.failedOnly ? ne(callItems.outcome, 'SUCCESS') : undefined,
  );
  const rows = await db
    .select()
    .from(callItems)
    .where(matches)
    .orderBy(asc(callItems.position))
    .limit(query.limit)
    .offset(offsetOf(query));
  return toPage(await withDiagnoses(db, call.accountId, rows), await db.$count(callItems, matches), query);
}

export async function packHistory(
  db: Db,
  accountId: string,
  query: PageRequest & { serial: string },
): Promise<Page<CallItem & { nmvsTrxId: string; startDate: Date }>> {
  const matches = and(eq(callItems.accountId, accountId), eq(callItems.serialNumber, query.serial));
  const rows = await db
    .select({ item: callItems, nmvsTrxId: calls.nmvsTrxId, startDate: calls.at })
    .from(callItems)
    .innerJoin(calls, and(eq(calls.accountId, callItems.accountId), eq(calls.number, callItems.number)))
    .where(matches)
    .orderBy(desc(callItems.number), desc(callItems.position))
    .limit(query.limit)
    .offset(offsetOf(query));
  return toPage(
    rows.map(({ item, ...call }) => ({ ...item, ...call })),
    await db.$count(callItems, matches),
    query,
  );
}
