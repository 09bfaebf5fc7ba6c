import type { z } from 'zod';
import type { baselineRoutes } from '../../../contract/baseline.ts';
import { ApiError, invalidInput } from '../../../contract/errors.ts';
import type { Grading } from '../../../domain/baseline/grade.ts';
import { progressOf } from '../../../domain/baseline/progress.ts';
import { describePassedChecks } from '../../../domain/checks/describe-checks.ts';
import type { Requirements, UnmetRequirements } from '../../../domain/checks/requirements.ts';
import type { Db } from '../../platform/database/database.ts';
import type { SupplierCaller } from '../../platform/http/endpoint.ts';
import type { Platform } from '../../platform/platform.ts';
import { lockAccount } from '../../sandbox/account.ts';
import { recordActivity } from '../accounts/record-activity.ts';
import { registrationsOf } from '../registration/find-registrations.ts';
import { findCountry } from '../site/countries.ts';
import { aboutRun, type Baseline, findBaseline, ownedBy } from './baseline.ts';
import { assertSameRun, readRun } from './evidence.ts';
import { findRun, gradeBaseline } from './runs.ts';
import { assertTakesPart, attachSet, findReplaced } from './start-baseline.ts';
import { findUnmet } from './unmet-requirements.ts';

export async function replacementNotConfirmed(platform: Platform, replaced: Baseline): Promise<ApiError> {
  const { name } = await findCountry(platform.db, replaced.country);
  const { set, grading } = await readRun(platform, replaced, false);
  const checks = grading.checks.length > 0 ? ` Checks: ${describePassedChecks(grading.checks)}.` : '';
  const ownRun = `${name} has its own run of ${set.productName} ${set.productVersion}: “${set.name}”, with ${progressOf(grading).text}.${checks}`;
  return new ApiError(409, `${ownRun} To replace it, send "replace": true.`, { fields: { replace: ownRun } });
}

async function assertMayReuse(db: Db, source: Baseline, country: string): Promise<void> {
  const isAccepted = (await registrationsOf(db, source.supplierId)).some(
    (registration) => registration.country === country && registration.status === 'ACCEPTED',
  );
  if (!isAccepted || country === source.country)
    throw invalidInput(
      { country: 'Choose another country that has accepted your registration.' },
      'unsupported_country',
    );
  await assertTakesPart(db, country);
}

function assertPassed({ verdict }: Grading): void {
  if (verdict === 'PASSED') return;
  throw new ApiError(
    409,
    'Only a run in which every step has passed can be used for another country. This includes test cases that are being repeated for a country that shares the run.',
  );
}

/** What the baseline of another country would lack with this run. */
export async function previewReuse(
  platform: Platform,
  caller: SupplierCaller,
  statusId: string,
  country: string,
): Promise<{ requirements: Requirements | null; unmet: UnmetRequirements }> {
  const { db, clock } = platform;
  const source = await findBaseline(db, ownedBy(caller), statusId);
  await assertMayReuse(db, source, country);
  const present = await findReplaced(db, { ...source, country });
  // A baseline that already has this run keeps the requirements that it started under.
  const { requirements } = present?.setId === source.setId ? present : await findCountry(db, country);
  const grading = await gradeBaseline(platform, { requirements }, await findRun(db, caller, source.setId));
  assertPassed(grading);
  return { requirements, unmet: await findUnmet(db, { ...source, requirements }, grading, clock()) };
}

/** Makes a passed run the run of the same version in another country. */
export async function reuseRun(
  platform: Platform,
  caller: SupplierCaller,
  { statusId, country, replace }: z.output<typeof baselineRoutes.reuse.body>,
): Promise<Baseline> {
  const { config, db, transact } = platform;
  const { set, grading } = await readRun(platform, await findBaseline(db, ownedBy(caller), statusId), false);
  const target = await transact(async (transaction) => {
    const { tx } = transaction;
    await lockAccount(tx, caller.supplierId);
    const source = await findBaseline(tx, ownedBy(caller), statusId);
    await assertMayReuse(tx, source, country);
    await assertSameRun(tx, source, set);
    assertPassed(grading);
    const present = await findReplaced(tx, { ...source, country });
    // A baseline that already has this run keeps its status, which may be a denial.
    if (present && (present.setId === set.id || !replace)) return present;
    recordActivity(transaction, caller, 'baseline.reused', aboutRun(set, country));
    return attachSet(config, transaction, set, country);
  });
  // The refusal grades the other run, which must happen outside the transaction.
  if (target.setId !== set.id) throw await replacementNotConfirmed(platform, target);
  return target;
}
