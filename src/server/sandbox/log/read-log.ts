import { and, asc, eq, inArray, notInArray, type SQL, sql } from 'drizzle-orm';
import type { CallItem, LogQuery, TestResult } from '../../../contract/call-log.ts';
import { found } from '../../../contract/errors.ts';
import { offsetOf, type Page, type PageRequest, toPage } from '../../../contract/paging.ts';
import { shortProblem } from '../../../domain/diagnosis/short-problem.ts';
import { isBulk, OPERATIONS } from '../../../domain/operations.ts';
import { HIDDEN, RETURN_CODES } from '../../../domain/return-codes.ts';
import type { Db } from '../../platform/database/database.ts';
import { repeatedQuery, runRepeated } from '../../platform/database/repeated.ts';
import { bulks, callBodies, callItems, calls } from '../tables.ts';
import { alertIdOf, callOfTransactionId } from '../transaction-id.ts';
import { wantedNumbers } from './of-calls.ts';
import { type LoggedCall, pageCalls } from './page-calls.ts';
import { diagnosesOfCalls, withDiagnoses } from './read-diagnoses.ts';
import { BODY_COLUMNS, readBodies } from './stored-bodies.ts';

const BULK_CODES = new Set(OPERATIONS.filter(isBulk).map(({ code }) => code));

/** Each number is looked up separately. With a list, the planner would read all of the account's rows. */
function isOfCalls(table: typeof bulks | typeof callBodies): SQL {
  return sql`${table}.ctid = any(array(
    select unnest(array(select ctid from ${table} where account_id = ${sql.placeholder('accountId')} and number = wanted))
    from unnest(${sql.placeholder('numbers')}::bigint[]) as wanted))`;
}

/** Each set is looked up too. With a join, the planner may start from the sets of all suppliers. */
function setsOfCalls(
  db: Db,
  accountId: string,
  numbers: number[],
): Promise<{ number: number; id: string; name: string }[]> {
  return runRepeated(
    db,
    sql`select wanted::float8 as number, found.* from ${wantedNumbers(numbers)}
      cross join lateral (select set_id from call_sets where account_id = ${accountId} and number = wanted offset 0) as member
      cross join lateral (select id, name from pack_sets where id = member.set_id and stage = 'READY' limit 1) as found`,
  );
}

const bulksOfCalls = repeatedQuery((db) => db.select().from(bulks).where(isOfCalls(bulks)));
const bodiesOfCalls = repeatedQuery((db) =>
  db
    .select({ number: callBodies.number, ...BODY_COLUMNS })
    .from(callBodies)
    .where(isOfCalls(callBodies)),
);

function descriptionOf({ returnCode, detail }: LoggedCall): string {
  if (returnCode === HIDDEN) return 'The call arrived. Its answer is hidden until this ANSWERS pack is reported.';
  return [RETURN_CODES[returnCode], detail].filter(Boolean).join(' ');
}

export async function toResults(
  db: Db,
  accountId: string,
  rows: LoggedCall[],
  withBodies: boolean,
): Promise<TestResult[]> {
  if (rows.length === 0) return [];
  const numbers = rows.map(({ number }) => number);
  const hasBulks = rows.some(({ operation }) => BULK_CODES.has(operation));
  const [sets, progress, bodies, diagnoses] = await Promise.all([
    setsOfCalls(db, accountId, numbers),
    hasBulks ? bulksOfCalls(db).execute({ accountId, numbers }) : [],
    withBodies ? bodiesOfCalls(db).execute({ accountId, numbers }) : [],
    diagnosesOfCalls(db, accountId, numbers),
  ]);
  return rows.map((row) => {
    const isOfRow = ({ number }: { number: number }): boolean => number === row.number;
    const [body] = bodies.filter(isOfRow).map(readBodies);
    return {
      nmvsTrxId: row.nmvsTrxId,
      extTrxId: row.clientTrxId,
      userId: row.userId ?? undefined,
      businessProcessId: row.operation,
      returnCode: row.returnCode,
      description: descriptionOf(row),
      problem: row.detail ? shortProblem(row.detail) : undefined,
      outcome: row.outcome,
      alertId: row.outcome === 'ALERT' ? alertIdOf(row.nmvsTrxId) : undefined,
      startDate: row.at,
      version: row.version,
      softwareName: row.softwareName ?? undefined,
      softwareVersion: row.softwareVersion ?? undefined,
      subUserId: row.subUserId ?? undefined,
      sentByPortal: row.sentByPortal || undefined,
      itemCount: row.itemCount,
      testSets: sets.filter(isOfRow),
      bulk: progress.find(isOfRow),
      diagnosis: diagnoses.get(row.number),
      conditions: row.conditions ? [...new Set(row.conditions)] : undefined,
      inputData: body?.request,
      outputData: body?.response,
    };
  });
}

/** The account's calls, or the calls of one set. The caller must have checked that the set belongs to the account. */
export async function listCalls(db: Db, accountId: string, query: LogQuery, setId?: string): Promise<Page<TestResult>> {
  const { rows, total } = await pageCalls({ db, accountId, setId, query }, query);
  return toPage(await toResults(db, accountId, rows, query.bodies), total, query);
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
    query.failedOnly ? notInArray(callItems.outcome, ['SUCCESS', HIDDEN]) : undefined,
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
