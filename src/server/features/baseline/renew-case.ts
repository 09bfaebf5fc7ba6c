import { ApiError, invalidInput } from '../../../contract/errors.ts';
import { casesOf, planCase } from '../../../domain/baseline/plan.ts';
import { TEST_CASES } from '../../../domain/baseline/test-cases.ts';
import { CHECKS } from '../../../domain/checks/names.ts';
import { mustBeRepeated } from '../../../domain/checks/requirements.ts';
import type { SupplierCaller } from '../../platform/http/endpoint.ts';
import type { Platform } from '../../platform/platform.ts';
import { gradeSet } from '../../sandbox/grading/grade-set.ts';
import { planChecks, replanSet } from '../../sandbox/packs/planned-sets.ts';
import { recordActivity } from '../accounts/record-activity.ts';
import { findCountry } from '../site/countries.ts';
import { aboutRun, isInReviewOrCertified } from './baseline.ts';
import { assertRunPackQuota } from './quotas.ts';
import { detachScreenshots } from './remove-screenshots.ts';
import { baselinesOfRun, findRun, lockRunForChange } from './runs.ts';
import { findUnmet } from './unmet-requirements.ts';

/** One country may not needlessly undo the passes of another. A submitted baseline needs them again if it is denied. */
export async function assertNeededIfShared(
  platform: Platform,
  caller: SupplierCaller,
  packageId: string,
  name: string,
): Promise<void> {
  const { db, clock } = platform;
  const set = await findRun(db, caller, packageId);
  const sharing = await baselinesOfRun(db, set);
  const own = sharing.find(({ country }) => country === caller.country);
  const other = sharing.find((baseline) => baseline !== own);
  if (!own || !other || isInReviewOrCertified(own)) return;
  const grading = await gradeSet(platform, set, []);
  const graded =
    grading.cases.find(({ testCase }) => testCase === name) ?? grading.checks.find(({ check }) => check === name);
  if (graded?.verdict !== 'PASSED') return;
  if (mustBeRepeated(name, await findUnmet(db, own, grading, clock()))) return;
  const country = await findCountry(db, other.country);
  throw new ApiError(
    409,
    `${name} has passed, and ${country.name} shares this run, so it keeps its packs. To start again for this country alone, request another pack.`,
  );
}

/** `name` is that of a test case or a check. */
export async function renewCase(
  platform: Platform,
  caller: SupplierCaller,
  packageId: string,
  name: string,
): Promise<void> {
  const { config, transact } = platform;
  await assertNeededIfShared(platform, caller, packageId, name);
  return transact(async (transaction) => {
    const set = await lockRunForChange(transaction.tx, caller, packageId);
    const plan = set.plan ?? [];
    const checks = CHECKS.filter((check) => set.checks?.[check]);
    const allowed = [...casesOf(plan), ...checks];
    if (!allowed.includes(name)) throw invalidInput({ testCase: `Allowed: ${allowed.join(', ')}.` });
    if (config.rateLimits) assertRunPackQuota(set);
    await detachScreenshots(transaction, set, name);
    recordActivity(transaction, caller, 'run.renewed', { ...aboutRun(set), testCase: name });
    const testCase = TEST_CASES.find(({ code }) => code === name);
    if (!testCase) {
      await planChecks(
        transaction,
        set,
        checks.filter((check) => check === name),
      );
      return;
    }
    await replanSet(transaction, set, (issue) =>
      casesOf(plan).flatMap((other) =>
        other === name ? planCase(testCase, issue) : plan.filter((step) => step.testCase === other),
      ),
    );
  });
}
