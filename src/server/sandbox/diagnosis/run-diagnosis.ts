import { setTimeout as sleep } from 'node:timers/promises';
import { and, asc, between, eq, inArray, ne, type SQL, sql } from 'drizzle-orm';
import { SECOND } from '../../../domain/time.ts';
import type { Db } from '../../platform/database/database.ts';
import { insertRows } from '../../platform/database/insert-rows.ts';
import { defineJob } from '../../platform/jobs/job.ts';
import type { Platform } from '../../platform/platform.ts';
import type { Transaction } from '../../platform/transact.ts';
import { lockAccount, type SandboxAccount } from '../account.ts';
import { countCauses } from '../log/daily-failures.ts';
import { ofCalls } from '../log/of-calls.ts';
import { joinStoredCalls } from '../log/tallies.ts';
import {
  bulkChunks,
  bulks,
  callItems,
  calls,
  diagnoses,
  diagnosisQueue,
  packSets,
  sandboxAccounts,
} from '../tables.ts';
import { type Context, type Diagnosed, diagnoseItems, diagnoseRequests } from './diagnose.ts';

type Entry = typeof diagnosisQueue.$inferSelect;

/** There are two kinds of job, so that the diagnosis of a single call never waits behind any supplier's bulk. */
export const DIAGNOSIS_QUEUES = {
  diagnosingCalls: {
    job: defineJob<{ accountId: string }>('diagnose-calls', Number.POSITIVE_INFINITY),
    subjects: ['PACK', 'REQUEST'] as Entry['subject'][],
  },
  diagnosingBulks: {
    job: defineJob<{ accountId: string }>('diagnose-bulks', Number.POSITIVE_INFINITY),
    subjects: ['CHUNK'] as Entry['subject'][],
  },
};
type Queue = keyof typeof DIAGNOSIS_QUEUES;

const LONGEST_WAIT = 2 * SECOND;
const WAIT_INTERVAL = 25;
const PACKS_PER_JOB = 500;
/** Each may be 1 MB. */
const REQUESTS_PER_JOB = 32;

/** An account has at most one job in each queue, no matter how many of its calls fail. The caller holds the account's lock. */
export async function wakeDiagnosis(
  { tx, enqueue }: Transaction,
  account: SandboxAccount,
  queue: Queue,
): Promise<void> {
  if (account[queue]) return;
  await tx
    .update(sandboxAccounts)
    .set({ [queue]: true })
    .where(eq(sandboxAccounts.id, account.id));
  enqueue(DIAGNOSIS_QUEUES[queue].job, { accountId: account.id });
}

/** Every bulk's first chunk comes before any bulk's second. */
function nextEntries(db: Db, accountId: string, subject: Entry['subject'], count: number): Promise<Entry[]> {
  return db
    .select()
    .from(diagnosisQueue)
    .where(and(eq(diagnosisQueue.accountId, accountId), eq(diagnosisQueue.subject, subject)))
    .orderBy(asc(diagnosisQueue.firstPosition), asc(diagnosisQueue.number))
    .limit(count);
}

const numbersOf = (entries: Entry[]): number[] => entries.map(({ number }) => number);

function isAmong(entries: Entry[]): SQL {
  return sql`(subject, first_position, number) in (select * from unnest(
    ${sql.param(entries.map(({ subject }) => subject))}::text[],
    ${sql.param(entries.map(({ firstPosition }) => firstPosition))}::int[],
    ${sql.param(numbersOf(entries))}::bigint[]))`;
}

type Join = { setId: string; number: number };

/** A call that the portal sent must not become an attempt at a step of a run. */
async function withoutPortalCallsInRuns(tx: Db, accountId: string, joins: Join[]): Promise<Join[]> {
  if (joins.length === 0) return [];
  const [numbers, setIds] = [joins.map(({ number }) => number), [...new Set(joins.map(({ setId }) => setId))]];
  const barred = await tx
    .select({ number: calls.number, setId: packSets.id })
    .from(calls)
    .innerJoin(packSets, and(inArray(packSets.id, setIds), ne(packSets.kind, 'STANDARD')))
    .where(and(ofCalls(calls, accountId, numbers), calls.sentByPortal));
  return joins.filter((join) => !barred.some(({ number, setId }) => number === join.number && setId === join.setId));
}

/** A diagnosed call also joins the log of the set whose pack it meant. */
async function store({ tx, publish }: Transaction, accountId: string, found: Diagnosed[]): Promise<void> {
  if (found.length === 0) return;
  const rows = found.map((each) => ({
    ...each,
    accountId,
    causes: [...new Set(each.findings.map(({ cause }) => cause))],
  }));
  const joined = new Map(
    found.flatMap(({ setId, number }) => (setId ? [[`${setId} ${number}`, { setId, number }] as const] : [])),
  );
  await tx.execute(sql`with added as (
    ${insertRows(diagnoses, rows)} on conflict do nothing returning number, position, causes
  ) ${countCauses(accountId, sql`added`)}`);
  await joinStoredCalls(tx, accountId, await withoutPortalCallsInRuns(tx, accountId, [...joined.values()]));
  publish(accountId, 'log');
}

/** If more entries wait, a new job is added at the end of the job queue, behind the jobs of other suppliers. */
function finishJob(
  { transact }: Platform,
  accountId: string,
  queue: Queue,
  done: Entry[],
  found: Diagnosed[],
): Promise<void> {
  const { job, subjects } = DIAGNOSIS_QUEUES[queue];
  const inQueue = and(eq(diagnosisQueue.accountId, accountId), inArray(diagnosisQueue.subject, subjects));
  return transact(async (transaction) => {
    const { tx, enqueue } = transaction;
    if (!(await lockAccount(tx, accountId))) return;
    await store(transaction, accountId, found);
    await tx.delete(diagnosisQueue).where(and(inQueue, isAmong(done)));
    const [waiting] = await tx.select().from(diagnosisQueue).where(inQueue).limit(1);
    if (waiting) enqueue(job, { accountId });
    else
      await tx
        .update(sandboxAccounts)
        .set({ [queue]: false })
        .where(eq(sandboxAccounts.id, accountId));
  });
}

export async function diagnoseCalls(platform: Context, accountId: string): Promise<void> {
  const [packs, requests] = await Promise.all([
    nextEntries(platform.db, accountId, 'PACK', PACKS_PER_JOB),
    nextEntries(platform.db, accountId, 'REQUEST', REQUESTS_PER_JOB),
  ]);
  const found = await Promise.all([
    packs.length > 0 ? diagnoseItems(platform, accountId, inArray(callItems.number, numbersOf(packs))) : [],
    diagnoseRequests(platform, accountId, numbersOf(requests)),
  ]);
  await finishJob(platform, accountId, 'diagnosingCalls', [...packs, ...requests], found.flat());
}

/** A chunk ends where the next one starts. */
async function isInChunk(db: Db, { accountId, number, firstPosition }: Entry): Promise<SQL | undefined> {
  const [bulk] = await db
    .select({
      end: sql<number>`coalesce((select min(first_position) from ${bulkChunks}
        where bulk_id = bulks.id and first_position > ${firstPosition}), total)`,
    })
    .from(bulks)
    .where(and(eq(bulks.accountId, accountId), eq(bulks.number, number)));
  return and(eq(callItems.number, number), between(callItems.position, firstPosition, (bulk?.end ?? 0) - 1));
}

export async function diagnoseBulks(platform: Context, accountId: string): Promise<void> {
  const chunks = await nextEntries(platform.db, accountId, 'CHUNK', 1);
  const found = chunks[0] ? await diagnoseItems(platform, accountId, await isInChunk(platform.db, chunks[0])) : [];
  await finishJob(platform, accountId, 'diagnosingBulks', chunks, found);
}

/** Waits until a single call or a refused request has its diagnosis, or is known to get none. It waits two seconds at most. */
export async function waitForDiagnosis(
  db: Db,
  { accountId, number }: Pick<Entry, 'accountId' | 'number'>,
): Promise<void> {
  const isWaiting = and(
    eq(diagnosisQueue.accountId, accountId),
    inArray(diagnosisQueue.subject, DIAGNOSIS_QUEUES.diagnosingCalls.subjects),
    eq(diagnosisQueue.firstPosition, 0),
    eq(diagnosisQueue.number, number),
  );
  const end = performance.now() + LONGEST_WAIT;
  while (performance.now() < end && (await db.$count(diagnosisQueue, isWaiting)) > 0) await sleep(WAIT_INTERVAL);
}
