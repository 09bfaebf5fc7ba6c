import { and, desc, eq, getTableColumns, type SQL, sql } from 'drizzle-orm';
import { ApiError } from '../../../contract/errors.ts';
import type { RunGrading } from '../../../domain/checks/all-checks.ts';
import type { Db } from '../../platform/database/database.ts';
import type { StaffCaller } from '../../platform/http/endpoint.ts';
import type { Transaction } from '../../platform/transact.ts';
import { endPause } from '../conversation/pauses.ts';
import { withinCountriesOf } from '../staff/scope.ts';
import { isFlagged } from '../uploads/scan-file.ts';
import { baselines, submissions } from './tables.ts';

export type Baseline = typeof baselines.$inferSelect & { revoked: boolean };
export type Submission = typeof submissions.$inferSelect & { flagged: boolean; grading: RunGrading };

/** Limits a query to the baselines that the caller may see: a supplier's own, or those in a reviewer's countries. */
export type Scope = SQL | undefined;

export const ownedBy = ({ supplierId }: { supplierId: string }): Scope => eq(baselines.supplierId, supplierId);

export const reviewedBy = (reviewer: StaffCaller): Scope => withinCountriesOf(reviewer, baselines.country);

/**
 * A revoked baseline has the status of a denied one. The last decision on its newest submission tells them apart.
 * The names are written out, because Drizzle drops a column's table in a query of one table.
 */
export const isRevoked = sql<boolean>`(baselines.status = 'CERTIFICATION_DENIED' and (
  select decisions -> -1 ->> 'outcome' from ${submissions} where baseline_id = baselines.id order by number desc limit 1
) = 'REVOKED')`;

export const baselineColumns = { ...getTableColumns(baselines), revoked: isRevoked };

function selectBaseline(db: Db, scope: Scope, id: string) {
  return db
    .select(baselineColumns)
    .from(baselines)
    .where(and(scope, eq(baselines.id, id)));
}

function existing([baseline]: Baseline[]): Baseline {
  if (!baseline) throw new ApiError(404, 'Invalid test id');
  return baseline;
}

export async function findBaseline(db: Db, scope: Scope, id: string): Promise<Baseline> {
  return existing(await selectBaseline(db, scope, id));
}

/** Locks the baseline's row, so that submissions and decisions run one at a time. */
export async function lockBaseline(tx: Db, scope: Scope, id: string): Promise<Baseline> {
  return existing(await selectBaseline(tx, scope, id).for('no key update'));
}

export async function updateBaseline(
  transaction: Transaction,
  baseline: Pick<Baseline, 'id' | 'supplierId'>,
  changes: Partial<typeof baselines.$inferSelect>,
): Promise<Baseline> {
  const { tx, now, publish } = transaction;
  if (changes.status) await endPause(transaction, baseline);
  const changed = await tx
    .update(baselines)
    .set({ ...changes, updatedAt: now })
    .where(eq(baselines.id, baseline.id))
    .returning(baselineColumns);
  publish(baseline.supplierId, 'baselines');
  publish('staff', 'baselines');
  return existing(changed);
}

export function isInReviewOrCertified({ status }: Pick<Baseline, 'status'>): boolean {
  return status === 'CERTIFICATION_REQUESTED' || status === 'CERTIFIED';
}

export function withFlag(row: typeof submissions.$inferSelect): Submission {
  return { ...row, flagged: isFlagged(row.scanLabels), grading: { checks: [], ...row.grading } };
}

/** Newest first. */
export async function submissionsOf(db: Db, baselineId: string): Promise<Submission[]> {
  return (
    await db.select().from(submissions).where(eq(submissions.baselineId, baselineId)).orderBy(desc(submissions.number))
  ).map(withFlag);
}

export function titleOfBaseline(
  { productName, productVersion }: Pick<Baseline, 'productName' | 'productVersion'>,
  countryName: string,
): string {
  return `the baseline test of ${productName} ${productVersion} for ${countryName}`;
}

/** The details of an entry on the activity page. */
export function aboutRun(
  { productName, productVersion }: Pick<Baseline, 'productName' | 'productVersion'>,
  country?: string,
): Record<string, unknown> {
  return { name: `${productName} ${productVersion}`, country };
}
