import { and, eq, inArray, type SQL } from 'drizzle-orm';
import { deleteInBatches } from '../../platform/database/delete-in-batches.ts';
import type { Platform } from '../../platform/platform.ts';
import { lockAccount } from '../account.ts';
import { ofCalls } from '../log/of-calls.ts';
import { deleteCountedCalls } from '../log/tallies.ts';
import {
  bulkChunks,
  bulks,
  callBodies,
  callItems,
  callSets,
  calls,
  diagnoses,
  diagnosisQueue,
  hiddenAnswers,
  unansweredPacks,
} from '../tables.ts';

const DETAILS = [diagnosisQueue, diagnoses, hiddenAnswers, unansweredPacks, callItems];
export const LOG_TABLES = [...DETAILS, callSets, callBodies, calls];

/** Each may be 2 MiB. */
const BODIES_PER_BATCH = 100;
/** Each may have 100,000 packs. */
const BULKS_PER_BATCH = 10;

/** A bulk and its chunks are deleted together, since its job and its result expect both. */
export async function removeBulks(
  { transact }: Platform,
  accountId: string,
  stopping: AbortSignal,
  which?: SQL,
): Promise<void> {
  for (let removed = BULKS_PER_BATCH; removed === BULKS_PER_BATCH; ) {
    stopping.throwIfAborted();
    removed = await transact(async ({ tx }) => {
      await lockAccount(tx, accountId);
      const next = await tx
        .select({ id: bulks.id })
        .from(bulks)
        .where(and(eq(bulks.accountId, accountId), which))
        .limit(BULKS_PER_BATCH);
      const ids = next.map(({ id }) => id);
      await tx.delete(bulkChunks).where(inArray(bulkChunks.bulkId, ids));
      await tx.delete(bulks).where(inArray(bulks.id, ids));
      return ids.length;
    });
  }
}

export function removeBodies(
  { db }: Platform,
  accountId: string,
  numbers: number[],
  stopping: AbortSignal,
): Promise<void> {
  return deleteInBatches(db, callBodies, ofCalls(callBodies, accountId, numbers), stopping, BODIES_PER_BATCH);
}

/** Also removes their bulks, bodies, items and diagnoses. */
export async function removeCalls(
  platform: Platform,
  accountId: string,
  numbers: number[],
  stopping: AbortSignal,
): Promise<void> {
  await removeBulks(platform, accountId, stopping, ofCalls(bulks, accountId, numbers));
  await removeBodies(platform, accountId, numbers, stopping);
  for (const table of DETAILS) await deleteInBatches(platform.db, table, ofCalls(table, accountId, numbers), stopping);
  // Last, so that a removal that is cut off finds the calls again.
  await platform.transact(async ({ tx, publish }) => {
    await lockAccount(tx, accountId);
    await deleteCountedCalls(tx, accountId, numbers);
    publish(accountId, 'log');
  });
}
