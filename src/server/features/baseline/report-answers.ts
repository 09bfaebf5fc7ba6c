import type { z } from 'zod';
import type { checkRoutes } from '../../../contract/checks.ts';
import { ApiError, found, invalidInput } from '../../../contract/errors.ts';
import type { CheckPlans } from '../../../domain/checks/all-checks.ts';
import { matchReports } from '../../../domain/checks/answers-report.ts';
import type { SupplierCaller } from '../../platform/http/endpoint.ts';
import type { Platform } from '../../platform/platform.ts';
import { lockAccount } from '../../sandbox/account.ts';
import { gradeSet } from '../../sandbox/grading/grade-set.ts';
import { revealAnswers } from '../../sandbox/log/reveal-answers.ts';
import type { PackSet } from '../../sandbox/packs/pack-sets.ts';
import { saveChecks } from '../../sandbox/packs/planned-sets.ts';
import { revealPacks } from '../../sandbox/packs/reveal-packs.ts';
import { recordActivity } from '../accounts/record-activity.ts';
import { aboutRun } from './baseline.ts';
import { findRun } from './runs.ts';

type Plan = NonNullable<CheckPlans['ANSWERS']>;

function unreportedPlan({ checks }: PackSet): Plan {
  if (!checks?.ANSWERS)
    throw new ApiError(409, 'This run does not have the ANSWERS check. A practice run has it if its "checks" name it.');
  if (checks.ANSWERS.report)
    throw new ApiError(
      409,
      'These packs have already been reported. To try again, get new packs for the ANSWERS check.',
    );
  return checks.ANSWERS;
}

async function assertAllArrived(platform: Platform, set: PackSet, { packs }: Plan): Promise<void> {
  const steps = (await gradeSet(platform, set, [])).checks.find(({ check }) => check === 'ANSWERS')?.steps ?? [];
  const waiting = packs.flatMap(({ step, serialNumber }, index) => {
    const { arrived, actual = 'No call has arrived.' } = steps[index] ?? {};
    return arrived ? [] : `${step} (${serialNumber}): ${actual}`;
  });
  if (waiting.length > 0) throw new ApiError(409, `Verify each pack with G110 before you report. ${waiting.join(' ')}`);
}

/** A run in review can get its report too: a submission keeps its own evidence, and another country may need the check. */
export async function reportAnswers(
  platform: Platform,
  caller: SupplierCaller,
  { packageId, reports }: z.output<typeof checkRoutes.report.body>,
): Promise<void> {
  const graded = await findRun(platform.db, caller, packageId);
  const plan = unreportedPlan(graded);
  const serials = plan.packs.map(({ serialNumber }) => serialNumber);
  const matched = matchReports(serials, reports);
  if ('problems' in matched) throw invalidInput(matched.problems);
  await assertAllArrived(platform, graded, plan);
  await platform.transact(async (transaction) => {
    const { tx } = transaction;
    const { id: accountId, lastCallNumber } = found(await lockAccount(tx, caller.supplierId), 'Account');
    const set = await findRun(tx, caller, packageId);
    if (unreportedPlan(set).attempt !== plan.attempt)
      throw new ApiError(409, 'The ANSWERS check received new packs in the meantime. Verify and report those.');
    await saveChecks(transaction, set, { ANSWERS: { ...plan, report: { reports: matched.reports, lastCallNumber } } });
    recordActivity(transaction, caller, 'run.reported', aboutRun(set));
    await revealPacks(tx, accountId, plan.packs);
    await revealAnswers(transaction, { accountId, setId: set.id, serials });
  });
}
