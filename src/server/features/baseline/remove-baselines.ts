import { eq, inArray } from 'drizzle-orm';
import { ApiError } from '../../../contract/errors.ts';
import type { Db } from '../../platform/database/database.ts';
import type { SupplierCaller } from '../../platform/http/endpoint.ts';
import type { Platform } from '../../platform/platform.ts';
import { lockAccount } from '../../sandbox/account.ts';
import { deleteSet } from '../../sandbox/packs/pack-sets.ts';
import { recordActivity } from '../accounts/record-activity.ts';
import { removeConversations } from '../conversation/comments.ts';
import { aboutRun, lockBaseline, ownedBy, submissionsOf } from './baseline.ts';
import { findEvidenceSets } from './evidence-sets.ts';
import { removeAllScreenshots } from './remove-screenshots.ts';
import { baselines, submissions } from './tables.ts';

export function discardBaseline({ transact }: Platform, caller: SupplierCaller, id: string): Promise<void> {
  const { supplierId } = caller;
  return transact(async (transaction) => {
    const { tx, publish } = transaction;
    await lockAccount(tx, supplierId);
    const baseline = await lockBaseline(tx, ownedBy(caller), id);
    const { setId } = baseline;
    if ((await submissionsOf(tx, id)).length > 0)
      throw new ApiError(409, 'This baseline has been submitted, so it cannot be discarded.');
    await tx.delete(baselines).where(eq(baselines.id, id));
    await removeConversations(tx, [id]);
    // Another country's baseline may be graded on the same run.
    if (!(await findEvidenceSets(tx, supplierId)).includes(setId))
      await deleteSet(transaction, { id: setId, accountId: supplierId });
    recordActivity(transaction, caller, 'baseline.discarded', { ...aboutRun(baseline, baseline.country), id });
    publish(supplierId, 'baselines');
    publish('staff', 'baselines');
  });
}

/** The baselines' files are large, so the caller deletes them separately. */
export async function removeBaselines(tx: Db, supplierId: string): Promise<{ ids: string[]; fileIds: string[] }> {
  const own = await tx.select({ id: baselines.id }).from(baselines).where(ownedBy({ supplierId })).for('update');
  const ids = own.map(({ id }) => id);
  const removed = await tx
    .delete(submissions)
    .where(inArray(submissions.baselineId, ids))
    .returning({ evidenceFileId: submissions.evidenceFileId, upload: submissions.upload });
  await tx.delete(baselines).where(inArray(baselines.id, ids));
  await removeConversations(tx, ids);
  const submitted = removed.flatMap(({ evidenceFileId, upload }) => [evidenceFileId, upload?.fileId ?? []].flat());
  return { ids, fileIds: [...submitted, ...(await removeAllScreenshots(tx, supplierId))] };
}
