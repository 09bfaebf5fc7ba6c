import { and, eq, not } from 'drizzle-orm';
import { found } from '../../../contract/errors.ts';
import type { Db } from '../../platform/database/database.ts';
import { deleteFile } from '../../platform/database/stored-files.ts';
import type { Platform } from '../../platform/platform.ts';
import type { Transaction } from '../../platform/transact.ts';
import type { PackSet } from '../../sandbox/packs/pack-sets.ts';
import { isKept } from './screenshots.ts';
import { screenshots } from './tables.ts';

async function deleteUnlessKept(tx: Db, id: string): Promise<void> {
  const [deleted] = await tx
    .delete(screenshots)
    .where(and(eq(screenshots.id, id), not(isKept)))
    .returning({ fileId: screenshots.fileId });
  if (deleted) await deleteFile(tx, deleted.fileId);
}

export function removeScreenshot({ transact }: Platform, supplierId: string, id: string): Promise<void> {
  return transact(async ({ tx, publish }) => {
    // This waits for a submission that is freezing the screenshot, so the next statement sees that it is frozen.
    const [detached] = await tx
      .update(screenshots)
      .set({ detached: true })
      .where(and(eq(screenshots.supplierId, supplierId), eq(screenshots.id, id), isKept))
      .returning({ id: screenshots.id });
    await deleteUnlessKept(tx, found(detached, 'Screenshot').id);
    publish(supplierId, 'screenshots');
  });
}

/** For a test case or check that gets new packs. The files can be large, so the sweep deletes them. */
export async function detachScreenshots({ tx, publish }: Transaction, set: PackSet, testCase: string): Promise<void> {
  await tx
    .update(screenshots)
    .set({ detached: true })
    .where(and(eq(screenshots.setId, set.id), eq(screenshots.testCase, testCase)));
  publish(set.accountId, 'screenshots');
}

/** Deletes the screenshots of replaced packs, and of replaced or deleted sets. */
export async function sweepScreenshots({ db, transact }: Platform, stopping: AbortSignal): Promise<void> {
  for (const { id } of await db.select({ id: screenshots.id }).from(screenshots).where(not(isKept))) {
    stopping.throwIfAborted();
    await transact(({ tx }) => deleteUnlessKept(tx, id));
  }
}

/** The supplier's submissions must be deleted first. Returns the ids of the files, which the caller deletes later. */
export async function removeAllScreenshots(tx: Db, supplierId: string): Promise<string[]> {
  const removed = await tx
    .delete(screenshots)
    .where(eq(screenshots.supplierId, supplierId))
    .returning({ fileId: screenshots.fileId });
  return removed.map(({ fileId }) => fileId);
}
