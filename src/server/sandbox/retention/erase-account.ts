import { and, asc, eq, gt, like } from 'drizzle-orm';
import type { Db } from '../../platform/database/database.ts';
import { deleteInBatches } from '../../platform/database/delete-in-batches.ts';
import type { Platform } from '../../platform/platform.ts';
import { auditTrail } from '../../platform/tables.ts';
import { lockAccount } from '../account.ts';
import { sweepSets } from '../packs/pack-sets.ts';
import { batches, calls, packSets, sandboxAccounts, sandboxUsers } from '../tables.ts';
import { LOG_TABLES, removeBulks, removeCalls } from './remove-calls.ts';

const CALLS_PER_PAGE = 1000;

/** From this commit on, the sandbox knows none of the account's certificates. Gives the IDs of all users that ever got one. */
export async function closeSandboxAccount(tx: Db, accountId: string): Promise<string[]> {
  await lockAccount(tx, accountId);
  await tx.delete(sandboxUsers).where(eq(sandboxUsers.accountId, accountId));
  await tx.update(packSets).set({ stage: 'DELETED' }).where(eq(packSets.accountId, accountId));
  // The audit trail also knows the users that have expired or were deleted.
  const holders = await tx
    .selectDistinct({ userId: auditTrail.actor })
    .from(auditTrail)
    .where(and(eq(auditTrail.subject, accountId), like(auditTrail.action, 'client-certificate.%')));
  return holders.map(({ userId }) => userId);
}

/** Removes all remaining data of a closed account. Each step can be repeated. */
export async function eraseSandboxAccount(platform: Platform, accountId: string, stopping: AbortSignal): Promise<void> {
  const { db } = platform;
  await removeBulks(platform, accountId, stopping);
  await deleteInBatches(db, batches, eq(batches.accountId, accountId), stopping);
  await sweepSets(platform, stopping);
  // Before the log: a diagnosis that is still under way stores nothing once this row is gone.
  await db.delete(sandboxAccounts).where(eq(sandboxAccounts.id, accountId));
  // By number, so that no query has to skip the dead rows of earlier deletions.
  for (let last: number | undefined = 0; last !== undefined; ) {
    const page: { number: number }[] = await db
      .select({ number: calls.number })
      .from(calls)
      .where(and(eq(calls.accountId, accountId), gt(calls.number, last)))
      .orderBy(asc(calls.number))
      .limit(CALLS_PER_PAGE);
    const numbers = page.map(({ number }) => number);
    await removeCalls(platform, accountId, numbers, stopping);
    last = numbers.at(-1);
  }
  for (const table of LOG_TABLES) await deleteInBatches(db, table, eq(table.accountId, accountId), stopping);
}
