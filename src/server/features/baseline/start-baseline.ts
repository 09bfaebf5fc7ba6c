import { randomUUID } from 'node:crypto';
import { and, eq, isNull, not } from 'drizzle-orm';
import { ApiError } from '../../../contract/errors.ts';
import { planCase } from '../../../domain/baseline/plan.ts';
import { casesFor } from '../../../domain/baseline/test-cases.ts';
import { CHECKS, type CheckName } from '../../../domain/checks/names.ts';
import { type Db, only } from '../../platform/database/database.ts';
import type { SupplierCaller } from '../../platform/http/endpoint.ts';
import type { Platform } from '../../platform/platform.ts';
import type { Config } from '../../platform/settings/config.ts';
import type { Transaction } from '../../platform/transact.ts';
import { lockAccount } from '../../sandbox/account.ts';
import type { PackSet, SetDetails } from '../../sandbox/packs/pack-sets.ts';
import { createPlannedSet, planChecks } from '../../sandbox/packs/planned-sets.ts';
import { packSets } from '../../sandbox/tables.ts';
import { recordActivity } from '../accounts/record-activity.ts';
import { findCountry } from '../site/countries.ts';
import {
  aboutRun,
  type Baseline,
  baselineColumns,
  isInReviewOrCertified,
  ownedBy,
  updateBaseline,
} from './baseline.ts';
import { assertBaselineQuota, deleteOldestRuns } from './quotas.ts';
import { baselines } from './tables.ts';

export async function assertTakesPart(db: Db, country: string): Promise<void> {
  const { baseline, name } = await findCountry(db, country);
  if (baseline === 'NONE')
    throw new ApiError(
      409,
      `${name} does not take part in baseline testing. Switch to another country, or start a practice run.`,
    );
}

export function packsCannotChange(
  { productName, productVersion, status }: Baseline,
  advice = 'A changed product needs a new version.',
): ApiError {
  const state = status === 'CERTIFIED' ? 'is certified' : 'is in review';
  return new ApiError(409, `${productName} ${productVersion} ${state}, so its packs cannot change. ${advice}`);
}

type Version = Pick<Baseline, 'supplierId' | 'country' | 'productName' | 'productVersion'>;

/** Finds the baseline whose run a new run of this version would replace. Throws if that run cannot be replaced. */
export async function findReplaced(db: Db, version: Version): Promise<Baseline | undefined> {
  const [baseline] = await db
    .select(baselineColumns)
    .from(baselines)
    .where(
      and(
        ownedBy(version),
        eq(baselines.country, version.country),
        eq(baselines.productName, version.productName),
        eq(baselines.productVersion, version.productVersion),
      ),
    );
  if (baseline && isInReviewOrCertified(baseline)) throw packsCannotChange(baseline);
  return baseline;
}

/**
 * Only the sets that the country's list shows count, because the portal offers no download of a replaced set.
 * A set that an API token or a colleague created does not count either.
 */
async function assertAllDownloaded(db: Db, version: Version, userId: string): Promise<void> {
  const [waiting] = await db
    .select({ name: packSets.name, productName: packSets.productName, productVersion: packSets.productVersion })
    .from(baselines)
    .innerJoin(packSets, eq(packSets.id, baselines.setId))
    .where(
      and(
        ownedBy(version),
        eq(baselines.country, version.country),
        isNull(packSets.downloadedAt),
        not(packSets.madeByToken),
        eq(packSets.createdBy, userId),
      ),
    );
  if (waiting)
    throw new ApiError(
      409,
      `Download the current pack first: "${waiting.name}", for ${waiting.productName} ${waiting.productVersion}, has not been downloaded yet.`,
    );
}

/** A reason that no download can remove is given first. */
async function assertMayStart(tx: Db, version: Version, { userId, isApiToken }: SupplierCaller): Promise<void> {
  await assertTakesPart(tx, version.country);
  await lockAccount(tx, version.supplierId);
  await findReplaced(tx, version);
  if (!isApiToken) await assertAllDownloaded(tx, version, userId);
}

/**
 * The caller must hold the account's lock. A new set for the same version keeps the baseline and restarts its grading,
 * under the requirements of today. A practice run, or a run from before the checks, gets the checks that it lacks.
 */
export async function attachSet(
  { rateLimits }: Config,
  transaction: Transaction,
  set: PackSet,
  country: string,
): Promise<Baseline> {
  const { tx, now } = transaction;
  const key = { supplierId: set.accountId, country, productName: set.productName, productVersion: set.productVersion };
  const { requirements } = await findCountry(tx, country);
  const newRun = { setId: set.id, requirements, status: 'IN_PROGRESS' } as const;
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
      .returning(baselineColumns),
  );
  if (isInReviewOrCertified(baseline)) throw packsCannotChange(baseline);
  if (rateLimits && baseline.id === id) await assertBaselineQuota(tx, set.accountId);
  const lacking = CHECKS.filter((check) => !set.checks?.[check]);
  if (lacking.length > 0) await planChecks(transaction, set, lacking);
  return updateBaseline(transaction, baseline, newRun);
}

export function startBaseline(
  { config, transact }: Platform,
  caller: SupplierCaller,
  details: SetDetails,
  practiceChecks: CheckName[] = [],
): Promise<PackSet> {
  return transact(async (transaction) => {
    const isPractice = details.kind === 'PRACTICE';
    const { supplierId, country } = caller;
    if (!isPractice) await assertMayStart(transaction.tx, { ...details, supplierId, country }, caller);
    const cases = casesFor(details.endCustomers);
    const withCases = await createPlannedSet(transaction, supplierId, { ...details, country }, (issue) =>
      cases.flatMap((testCase) => planCase(testCase, issue)),
    );
    const checks = CHECKS.filter((check) => !isPractice || practiceChecks.includes(check));
    const set = await planChecks(transaction, withCases, checks);
    if (!isPractice) await attachSet(config, transaction, set, country);
    recordActivity(
      transaction,
      caller,
      isPractice ? 'practice-run.started' : 'baseline.started',
      aboutRun(set, country),
    );
    if (config.rateLimits) await deleteOldestRuns(transaction, supplierId);
    return set;
  });
}
