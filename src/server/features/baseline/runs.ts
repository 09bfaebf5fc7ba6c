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
import { findCountry } from '../site/countries.ts';
import { type Baseline, baselineColumns, isInReviewOrCertified, ownedBy } from './baseline.ts';
import { packsCannotChange } from './start-baseline.ts';
import { baselines } from './tables.ts';

export function findRun(db: Db, { supplierId }: Pick<SupplierCaller, 'supplierId'>, id: string): Promise<PackSet> {
  return findSet(db, supplierId, ['BASELINE', 'PRACTICE'], id);
}

export function baselinesOfRun(db: Db, { id, accountId }: PackSet) {
  return db
    .select(baselineColumns)
    .from(baselines)
    .where(and(ownedBy({ supplierId: accountId }), eq(baselines.setId, id)));
}

/** Whether the run was that of a baseline, and no baseline has it any longer. */
export async function isReplaced(db: Db, set: PackSet): Promise<boolean> {
  return set.kind === 'BASELINE' && (await baselinesOfRun(db, set)).length === 0;
}

/**
 * Takes the account's lock, and finds a run whose plan may change. If countries share the run, the baseline of the
 * caller's country decides, because a submitted one is shown and judged from its evidence.
 */
export async function lockRunForChange(tx: Db, caller: SupplierCaller, id: string): Promise<PackSet> {
  await lockAccount(tx, caller.supplierId);
  const set = await findRun(tx, caller, id);
  const sharing = await baselinesOfRun(tx, set).for('share');
  const own = sharing.find(({ country }) => country === caller.country);
  const submitted = (own ? [own] : sharing).find(isInReviewOrCertified);
  if (!submitted) return set;
  const open = sharing.find((baseline) => !isInReviewOrCertified(baseline));
  if (!open) throw packsCannotChange(submitted);
  const { name } = await findCountry(tx, open.country);
  throw packsCannotChange(
    submitted,
    `To work on its baseline for ${name}, switch to that country or use an API token of it.`,
  );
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

/**
 * Grades a run for the baseline of `country`, if several share it. A practice run requires all of its checks, and a
 * replaced run those that the country requires today.
 */
export async function gradeRun(platform: Platform, set: PackSet, country: string): Promise<RunGrading> {
  if (set.kind === 'PRACTICE') return gradeSet(platform, set, CHECKS);
  const sharing = await baselinesOfRun(platform.db, set);
  const baseline = sharing.find((candidate) => candidate.country === country) ?? sharing[0];
  return gradeBaseline(platform, baseline ?? (await findCountry(platform.db, country)), set);
}
