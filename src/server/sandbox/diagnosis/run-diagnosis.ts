import { and, asc, between, eq, inArray, type SQL, sql } from 'drizzle-orm';
import type { Db } from '../../platform/database/database.ts';
import { insertRows } from '../../platform/database/insert-rows.ts';
import { defineJob } from '../../platform/job.ts';
import type { Platform } from '../../platform/platform.ts';
import type { Transaction } from '../../platform/transact.ts';
import { lockAccount, type SandboxAccount } from '../account.ts';
import { CHUNK_SIZE } from '../bulks/chunks.ts';
import { callItems, callSets, diagnoses, diagnosisQueue, sandboxAccounts } from '../tables.ts';
import { type Diagnosed, diagnoseItems, diagnoseRequests } from './diagnose.ts';

export const diagnoseJob = defineJob<{ accountId: string }>('diagnose', Number.POSITIVE_INFINITY);

type Entry = typeof diagnosisQueue.$inferSelect;

/** A turn takes some of each kind, so that no large bulk keeps a single call waiting. A request may be 1 MB. */
const ENTRIES_PER_TURN: Record<Entry['subject'], number> = { PACK: 500, REQUEST: 32, CHUNK: 8 };

/** An account has one job at most, however many of its calls fail. The caller holds the account's lock. */
export async function wakeDiagnosis({ tx, enqueue }: Transaction, account: SandboxAccount): Promise<void> {
  if (account.diagnosing) return;
  await tx.update(sandboxAccounts).set({ diagnosing: true }).where(eq(sandboxAccounts.id, account.id));
  enqueue(diagnoseJob, { accountId: account.id });
}

/** Every bulk's first chunk comes before any bulk's second. */
function nextEntries(db: Db, accountId: string, subject: Entry['subject']): Promise<Entry[]> {
  return db
    .select()
    .from(diagnosisQueue)
    .where(and(eq(diagnosisQueue.accountId, accountId), eq(diagnosisQueue.subject, subject)))
    .orderBy(asc(diagnosisQueue.firstPosition), asc(diagnosisQueue.number))
    .limit(ENTRIES_PER_TURN[subject]);
}

function inChunk({ number, firstPosition }: Entry): SQL | undefined {
  return and(eq(callItems.number, number), between(callItems.position, firstPosition, firstPosition + CHUNK_SIZE - 1));
}

/** Stores the diagnoses, puts each call into the log of the set that it meant, and takes the entries off the queue. */
async function store({ transact }: Platform, accountId: string, entries: Entry[], found: Diagnosed[]): Promise<void> {
  const rows = found.map((each) => ({
    ...each,
    accountId,
    causes: [...new Set(each.findings.map(({ cause }) => cause))],
  }));
  const joined = new Map(
    found.flatMap(({ setId, number }) =>
      setId ? [[`${setId} ${number}`, { accountId, setId, number }] as const] : [],
    ),
  );
  const isDone = sql`(subject, first_position, number) in (select * from unnest(
    ${sql.param(entries.map(({ subject }) => subject))}::text[],
    ${sql.param(entries.map(({ firstPosition }) => firstPosition))}::int[],
    ${sql.param(numbersOf(entries))}::bigint[]))`;
  await transact(async ({ tx, publish }) => {
    await lockAccount(tx, accountId);
    await tx.delete(diagnosisQueue).where(and(eq(diagnosisQueue.accountId, accountId), isDone));
    if (rows.length === 0) return;
    await tx.execute(sql`${insertRows(diagnoses, rows)} on conflict do nothing`);
    if (joined.size > 0) await tx.execute(sql`${insertRows(callSets, [...joined.values()])} on conflict do nothing`);
    publish(accountId, 'log');
  });
}

const numbersOf = (entries: Entry[]): number[] => entries.map(({ number }) => number);

/** One turn at an account's queue. While more waits, the job goes to the back of the line, behind other suppliers'. */
export async function runDiagnosis(platform: Platform, accountId: string): Promise<void> {
  const { db, transact } = platform;
  const packs = await nextEntries(db, accountId, 'PACK');
  const requests = await nextEntries(db, accountId, 'REQUEST');
  const ofRequests = await diagnoseRequests(platform, accountId, numbersOf(requests));
  const ofPacks =
    packs.length > 0 ? await diagnoseItems(platform, accountId, inArray(callItems.number, numbersOf(packs))) : [];
  if (packs.length + requests.length > 0)
    await store(platform, accountId, [...requests, ...packs], [...ofRequests, ...ofPacks]);

  let diagnosed = 0;
  for (const chunk of await nextEntries(db, accountId, 'CHUNK')) {
    const found = await diagnoseItems(platform, accountId, inChunk(chunk));
    await store(platform, accountId, [chunk], found);
    diagnosed += found.length;
    // Small bulks share a turn. A large one gives way after each chunk.
    if (chunk.firstPosition > 0 || diagnosed >= CHUNK_SIZE) break;
  }

  await transact(async ({ tx, enqueue }) => {
    await lockAccount(tx, accountId);
    const [waiting] = await tx.select().from(diagnosisQueue).where(eq(diagnosisQueue.accountId, accountId)).limit(1);
    if (waiting) enqueue(diagnoseJob, { accountId });
    else await tx.update(sandboxAccounts).set({ diagnosing: false }).where(eq(sandboxAccounts.id, accountId));
  });
}
