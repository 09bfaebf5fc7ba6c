import { and, desc, eq, ne, notInArray, sql } from 'drizzle-orm';
import { ApiError } from '../../../contract/errors.ts';
import { formatCount } from '../../../domain/format-count.ts';
import { formatGibibytes, QUOTAS } from '../../../domain/retention.ts';
import { type Db, only } from '../../platform/database/database.ts';
import { fileParts } from '../../platform/tables.ts';
import type { Transaction } from '../../platform/transact.ts';
import { deleteSet, type PackSet } from '../../sandbox/packs/pack-sets.ts';
import { packSets } from '../../sandbox/tables.ts';
import { ownedBy } from './baseline.ts';
import { findEvidenceSets } from './evidence-sets.ts';
import { isKept } from './screenshots.ts';
import { baselines, screenshots, submissions } from './tables.ts';

/** If the quotas were switched off for a while, there may be many old runs. Each new run deletes some more of them. */
const MAX_DELETED_AT_ONCE = 20;

/** A practice run is never refused. The oldest runs are deleted instead. The caller must hold the account's lock. */
export async function deleteOldestRuns(transaction: Transaction, supplierId: string): Promise<void> {
  const { tx } = transaction;
  const isDeletable = and(
    eq(packSets.accountId, supplierId),
    ne(packSets.kind, 'STANDARD'),
    eq(packSets.stage, 'READY'),
    notInArray(packSets.id, await findEvidenceSets(tx, supplierId)),
  );
  const oldest = await tx
    .select({ id: packSets.id, accountId: packSets.accountId })
    .from(packSets)
    .where(isDeletable)
    .orderBy(desc(packSets.createdAt))
    .offset(QUOTAS.unsubmittedRuns)
    .limit(MAX_DELETED_AT_ONCE);
  for (const set of oldest) await deleteSet(transaction, set);
}

/** The caller must hold the account's lock, and must already have added the new baseline. */
export async function assertBaselineQuota(tx: Db, supplierId: string): Promise<void> {
  if ((await tx.$count(baselines, ownedBy({ supplierId }))) <= QUOTAS.baselines) return;
  throw new ApiError(
    409,
    `You have reached the limit of ${formatCount(QUOTAS.baselines)} baselines. Under Baseline Testing, discard one that you have not submitted. A pipeline should use practice runs.`,
  );
}

export function assertRunPackQuota({ totalPacks }: PackSet): void {
  if (totalPacks < QUOTAS.packsOfRun) return;
  throw new ApiError(
    409,
    `This run has reached the limit of ${formatCount(QUOTAS.packsOfRun)} packs. Request another pack to start a new run.`,
  );
}

async function protocolBytes(db: Db, supplierId: string): Promise<number> {
  const size = sql`(select sum(octet_length(content)) from ${fileParts} where file_id = (upload ->> 'fileId')::uuid)`;
  const { stored } = only(
    await db
      .select({ stored: sql<number>`coalesce(sum(${size}), 0)::float8` })
      .from(submissions)
      .innerJoin(baselines, eq(baselines.id, submissions.baselineId))
      .where(ownedBy({ supplierId })),
  );
  return stored;
}

async function screenshotBytes(db: Db, supplierId: string): Promise<number> {
  const { stored } = only(
    await db
      .select({ stored: sql<number>`coalesce(sum(${screenshots.size}), 0)::float8` })
      .from(screenshots)
      .where(and(eq(screenshots.supplierId, supplierId), isKept)),
  );
  return stored;
}

/** Uploaded protocols and screenshots share one quota. */
export async function assertUploadQuota(
  db: Db,
  supplierId: string,
  bytes: number,
  nextStep = 'Submit the online protocol instead.',
): Promise<void> {
  const stored = (await protocolBytes(db, supplierId)) + (await screenshotBytes(db, supplierId));
  if (stored + bytes <= QUOTAS.uploadBytes) return;
  throw new ApiError(
    409,
    `With this file your uploads would exceed the limit of ${formatGibibytes(QUOTAS.uploadBytes)}. ${nextStep}`,
  );
}
