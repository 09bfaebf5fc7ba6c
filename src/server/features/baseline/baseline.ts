import { and, desc, eq, type SQL } from 'drizzle-orm';
import { NO_THREATS, NOT_SCANNED, SCAN_RESULT } from '../../../contract/baseline.ts';
import { ApiError } from '../../../contract/errors.ts';
import type { Db } from '../../platform/database/database.ts';
import type { StaffCaller } from '../../platform/http/endpoint.ts';
import type { Transaction } from '../../platform/transact.ts';
import { withinCountriesOf } from '../staff/scope.ts';
import { baselines, submissions } from './tables.ts';

export type Baseline = typeof baselines.$inferSelect;
export type Submission = typeof submissions.$inferSelect & { flagged: boolean };

/** Limits a query to the baselines that the caller may see: a supplier's own, or those in a reviewer's countries. */
export type Scope = SQL | undefined;

export const ownedBy = ({ supplierId }: { supplierId: string }): Scope => eq(baselines.supplierId, supplierId);

export const reviewedBy = (reviewer: StaffCaller): Scope => withinCountriesOf(reviewer, baselines.country);

function selectBaseline(db: Db, scope: Scope, id: string) {
  return db
    .select()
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
  { tx, now, publish }: Transaction,
  baseline: Baseline,
  changes: Partial<Baseline>,
): Promise<Baseline> {
  await tx
    .update(baselines)
    .set({ ...changes, updatedAt: now })
    .where(eq(baselines.id, baseline.id));
  publish(baseline.supplierId, 'baselines');
  publish('staff', 'baselines');
  return { ...baseline, ...changes, updatedAt: now };
}

export function isInReviewOrCertified({ status }: Baseline): boolean {
  return status === 'CERTIFICATION_REQUESTED' || status === 'CERTIFIED';
}

export function withFlag(row: typeof submissions.$inferSelect): Submission {
  return { ...row, flagged: ![undefined, NO_THREATS, NOT_SCANNED].includes(row.scanLabels?.[SCAN_RESULT]) };
}

/** Newest first. */
export async function submissionsOf(db: Db, baselineId: string): Promise<Submission[]> {
  return (
    await db.select().from(submissions).where(eq(submissions.baselineId, baselineId)).orderBy(desc(submissions.number))
  ).map(withFlag);
}
