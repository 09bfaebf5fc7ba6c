import { and, eq } from 'drizzle-orm';
import { ApiError } from '../../../contract/errors.ts';
import { progressOf } from '../../../domain/baseline/progress.ts';
import { citedCalls, type RunGrading } from '../../../domain/checks/all-checks.ts';
import { KEPT_DAYS } from '../../../domain/retention.ts';
import type { Db } from '../../platform/database/database.ts';
import type { SupplierCaller } from '../../platform/http/endpoint.ts';
import type { Platform } from '../../platform/platform.ts';
import { lockAccount } from '../../sandbox/account.ts';
import { findCalls, toResults } from '../../sandbox/log/read-log.ts';
import { markPromoted, type PackSet } from '../../sandbox/packs/pack-sets.ts';
import { recordActivity } from '../accounts/record-activity.ts';
import { aboutRun, type Baseline, baselineColumns, ownedBy } from '../baseline/baseline.ts';
import { replacementNotConfirmed } from '../baseline/reuse-run.ts';
import { gradeRun } from '../baseline/runs.ts';
import { assertTakesPart, attachSet, findReplaced } from '../baseline/start-baseline.ts';
import { baselines } from '../baseline/tables.ts';
import { findPracticeRun, verdictWithChecks } from './practice-runs.ts';

function assertPassed(grading: RunGrading): void {
  if (verdictWithChecks(grading) === 'PASSED') return;
  const open = grading.checks.filter(({ verdict }) => verdict !== 'PASSED').map(({ check }) => check);
  const checks = open.length > 0 ? ` These checks have not passed: ${open.join(', ')}.` : '';
  throw new ApiError(
    409,
    `Only a practice run that has passed can become a baseline. This one has ${progressOf(grading).text}.${checks}`,
  );
}

/** The log keeps a practice run's XML only for some time, and evidence without it would prove little. */
async function assertBodiesKept(db: Db, { accountId }: PackSet, grading: RunGrading): Promise<void> {
  const calls = await toResults(db, accountId, await findCalls(db, accountId, citedCalls(grading)), true);
  if (calls.every(({ inputData }) => inputData !== undefined)) return;
  throw new ApiError(
    409,
    `Some requests and responses of this run are no longer kept, so it cannot become a baseline. The log keeps them for up to ${KEPT_DAYS.callBodies} days. Start a new practice run.`,
  );
}

/** A repeated request changes nothing. In particular, it never takes the place of a newer run. */
async function baselineOfPromoted(db: Db, caller: SupplierCaller, set: PackSet): Promise<Baseline> {
  const [baseline] = await db
    .select(baselineColumns)
    .from(baselines)
    .where(and(ownedBy(caller), eq(baselines.country, caller.country), eq(baselines.setId, set.id)));
  if (baseline) return baseline;
  throw new ApiError(
    409,
    'This run has already become a baseline. It belongs to another country, or a newer run has replaced it. Choose “Use for another country” on its baseline, or start a new practice run.',
  );
}

/** Makes a passed practice run the run of its version's baseline, in the caller's country. */
export async function promoteRun(
  platform: Platform,
  caller: SupplierCaller,
  id: string,
  replace: boolean,
): Promise<Baseline> {
  const { config, db, transact } = platform;
  const { supplierId, country } = caller;
  const graded = await findPracticeRun(db, caller, id);
  const grading = await gradeRun(platform, graded, country);
  const baseline = await transact(async (transaction) => {
    const { tx } = transaction;
    await lockAccount(tx, supplierId);
    const set = await findPracticeRun(tx, caller, id);
    if (set.promotedAt) return baselineOfPromoted(tx, caller, set);
    await assertTakesPart(tx, country);
    const present = await findReplaced(tx, { ...set, supplierId, country });
    if (set.revision !== graded.revision)
      throw new ApiError(409, 'This run has changed in the meantime. Check its verdicts, and try again.');
    assertPassed(grading);
    await assertBodiesKept(tx, set, grading);
    if (present && !replace) return present;
    recordActivity(transaction, caller, 'practice-run.promoted', aboutRun(set, country));
    return attachSet(config, transaction, await markPromoted(transaction, set), country);
  });
  // The refusal grades the other run, which must happen outside the transaction.
  if (baseline.setId !== id) throw await replacementNotConfirmed(platform, baseline);
  return baseline;
}
