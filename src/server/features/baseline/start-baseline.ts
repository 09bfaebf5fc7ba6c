import { randomUUID } from 'node:crypto';
import { ApiError, invalidInput } from '../../../contract/errors.ts';
import { planCase } from '../../../domain/baseline/plan.ts';
import { casesFor } from '../../../domain/baseline/test-cases.ts';
import { type Db, only } from '../../platform/database/database.ts';
import type { SupplierCaller } from '../../platform/http/endpoint.ts';
import type { Platform } from '../../platform/platform.ts';
import type { Config } from '../../platform/settings/config.ts';
import type { Transaction } from '../../platform/transact.ts';
import { lockAccount } from '../../sandbox/account.ts';
import type { PackSet, SetDetails } from '../../sandbox/packs/pack-sets.ts';
import { createPlannedSet } from '../../sandbox/packs/planned-sets.ts';
import { registrationsOf } from '../registration/find-registrations.ts';
import { findCountry } from '../site/countries.ts';
import { type Baseline, findBaseline, isInReviewOrCertified, ownedBy, updateBaseline } from './baseline.ts';
import { assertSameRun, readRun } from './evidence.ts';
import { assertBaselineQuota, deleteOldestRuns } from './quotas.ts';
import { baselines } from './tables.ts';

async function assertTakesPart(db: Db, country: string): Promise<void> {
  const { baseline, name } = await findCountry(db, country);
  if (baseline === 'NONE')
    throw new ApiError(
      409,
      `${name} does not take part in baseline testing. Switch to another country, or start a practice run.`,
    );
}

export function packsCannotChange({ productName, productVersion, status }: Baseline): ApiError {
  const state = status === 'CERTIFIED' ? 'is certified' : 'is in review';
  return new ApiError(
    409,
    `${productName} ${productVersion} ${state}, so its packs cannot change. A changed product needs a new version.`,
  );
}

/**
 * The caller must hold the account's lock. A new set for the same version keeps the baseline and restarts its grading.
 */
async function attachSet(
  { rateLimits }: Config,
  transaction: Transaction,
  set: PackSet,
  country: string,
): Promise<Baseline> {
  const { tx, now } = transaction;
  const key = { supplierId: set.accountId, country, productName: set.productName, productVersion: set.productVersion };
  const newRun = { setId: set.id, status: 'IN_PROGRESS' } as const;
  const id = randomUUID();
  // The update changes no value. It only locks an existing row and returns it.
  const baseline = only(
    await tx
      .insert(baselines)
      .values({ id, ...key, ...newRun, createdAt: now, updatedAt: now })
      .onConflictDoUpdate({
        target: [baselines.supplierId, baselines.country, baselines.productName, baselines.productVersion],
        set: { country },
      })
      .returning(),
  );
  if (isInReviewOrCertified(baseline)) throw packsCannotChange(baseline);
  if (rateLimits && baseline.id === id) await assertBaselineQuota(tx, set.accountId);
  return updateBaseline(transaction, baseline, newRun);
}

export function startBaseline(
  { config, transact }: Platform,
  { supplierId, country }: SupplierCaller,
  details: SetDetails,
): Promise<PackSet> {
  return transact(async (transaction) => {
    const isPractice = details.kind === 'PRACTICE';
    if (!isPractice) await assertTakesPart(transaction.tx, country);
    const cases = casesFor(details.endCustomers);
    const set = await createPlannedSet(transaction, supplierId, { ...details, country }, (issue) =>
      cases.flatMap((testCase) => planCase(testCase, issue)),
    );
    if (!isPractice) await attachSet(config, transaction, set, country);
    if (config.rateLimits) await deleteOldestRuns(transaction, supplierId);
    return set;
  });
}

export async function reuseRun(
  platform: Platform,
  caller: SupplierCaller,
  statusId: string,
  country: string,
): Promise<Baseline> {
  const { config, db, transact } = platform;
  const { set, grading } = await readRun(platform, await findBaseline(db, ownedBy(caller), statusId), false);
  return transact(async (transaction) => {
    const { tx } = transaction;
    await lockAccount(tx, caller.supplierId);
    const source = await findBaseline(tx, ownedBy(caller), statusId);
    const isAccepted = (await registrationsOf(tx, caller.supplierId)).some(
      (registration) => registration.country === country && registration.status === 'ACCEPTED',
    );
    if (!isAccepted || country === source.country)
      throw invalidInput(
        { country: 'Choose another country that has accepted your registration.' },
        'unsupported_country',
      );
    await assertTakesPart(tx, country);
    await assertSameRun(tx, source, set);
    if (grading.verdict !== 'PASSED')
      throw new ApiError(409, 'Only a run in which every step has passed can be used for another country.');
    return attachSet(config, transaction, set, country);
  });
}
