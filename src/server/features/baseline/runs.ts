// A run is the set of a baseline or of a practice run. The baselines of two countries can share one.
import { and, eq } from 'drizzle-orm';
import type { RunGrading } from '../../../domain/checks/all-checks.ts';
import { CHECKS } from '../../../domain/checks/names.ts';
import type { Db } from '../../platform/database/database.ts';
import type { SupplierCaller } from '../../platform/http/endpoint.ts';
import type { Platform } from '../../platform/platform.ts';
import { lockAccount } from '../../sandbox/account.ts';
import { gradeSet } from '../../sandbox/grading/grade-set.ts';
import { findSet, type PackSet } from '../../sandbox/packs/pack-sets.ts';
import { type Baseline, baselineColumns, isInReviewOrCertified, ownedBy } from './baseline.ts';
import { packsCannotChange } from './start-baseline.ts';
import { baselines } from './tables.ts';

export function findRun(db: Db, { supplierId }: Pick<SupplierCaller, 'supplierId'>, id: string): Promise<PackSet> {
  return findSet(db, supplierId, ['BASELINE', 'PRACTICE'], id);
}

function baselinesOfRun(db: Db, { id, accountId }: PackSet) {
  return db
    .select(baselineColumns)
    .from(baselines)
    .where(and(ownedBy({ supplierId: accountId }), eq(baselines.setId, id)));
}

/** Takes the account's lock, and finds a run whose plan may change. */
export async function lockRunForChange(tx: Db, caller: SupplierCaller, id: string): Promise<PackSet> {
  await lockAccount(tx, caller.supplierId);
  const set = await findRun(tx, caller, id);
  const submitted = (await baselinesOfRun(tx, set).for('share')).find(isInReviewOrCertified);
  if (submitted) throw packsCannotChange(submitted);
  return set;
}

/** A baseline from before the checks has none, even if another country's baseline has added them to the run. */
export async function gradeBaseline(
  platform: Platform,
  { requirements }: Pick<Baseline, 'requirements'>,
  set: PackSet,
): Promise<RunGrading> {
  const grading = await gradeSet(platform, set, requirements?.checks ?? []);
  return requirements ? grading : { ...grading, checks: [] };
}

/** Grades a run for the baseline of `country`, if several share it. A practice run requires all of its checks. */
export async function gradeRun(platform: Platform, set: PackSet, country: string): Promise<RunGrading> {
  const sharing = set.kind === 'PRACTICE' ? [] : await baselinesOfRun(platform.db, set);
  const baseline = sharing.find((candidate) => candidate.country === country) ?? sharing[0];
  return baseline ? gradeBaseline(platform, baseline, set) : gradeSet(platform, set, CHECKS);
}
