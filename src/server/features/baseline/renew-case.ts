import { and, eq } from 'drizzle-orm';
import { invalidInput } from '../../../contract/errors.ts';
import { casesOf, planCase } from '../../../domain/baseline/plan.ts';
import { TEST_CASES } from '../../../domain/baseline/test-cases.ts';
import type { SupplierCaller } from '../../platform/http/endpoint.ts';
import type { Platform } from '../../platform/platform.ts';
import { lockAccount } from '../../sandbox/account.ts';
import { findSet } from '../../sandbox/packs/pack-sets.ts';
import { replanSet } from '../../sandbox/packs/planned-sets.ts';
import { baselineColumns, isInReviewOrCertified, ownedBy } from './baseline.ts';
import { assertRunPackQuota } from './quotas.ts';
import { packsCannotChange } from './start-baseline.ts';
import { baselines } from './tables.ts';

export function renewCase(
  { config, transact }: Platform,
  caller: SupplierCaller,
  packageId: string,
  code: string,
): Promise<void> {
  return transact(async (transaction) => {
    const { tx } = transaction;
    await lockAccount(tx, caller.supplierId);
    const set = await findSet(tx, caller.supplierId, ['BASELINE', 'PRACTICE'], packageId);
    const plan = set.plan ?? [];
    const testCase = TEST_CASES.find((candidate) => candidate.code === code && casesOf(plan).includes(code));
    if (!testCase) throw invalidInput({ testCase: `Allowed: ${casesOf(plan).join(', ')}.` });
    const submitted = (
      await tx
        .select(baselineColumns)
        .from(baselines)
        .where(and(ownedBy(caller), eq(baselines.setId, set.id)))
        .for('share')
    ).find(isInReviewOrCertified);
    if (submitted) throw packsCannotChange(submitted);
    if (config.rateLimits) assertRunPackQuota(set);
    await replanSet(transaction, set, (issue) =>
      casesOf(plan).flatMap((other) =>
        other === code ? planCase(testCase, issue) : plan.filter((step) => step.testCase === other),
      ),
    );
  });
}
