import { invalidInput } from '../../../contract/errors.ts';
import { casesOf, planCase } from '../../../domain/baseline/plan.ts';
import { TEST_CASES } from '../../../domain/baseline/test-cases.ts';
import { CHECKS } from '../../../domain/checks/names.ts';
import type { SupplierCaller } from '../../platform/http/endpoint.ts';
import type { Platform } from '../../platform/platform.ts';
import { planChecks, replanSet } from '../../sandbox/packs/planned-sets.ts';
import { assertRunPackQuota } from './quotas.ts';
import { detachScreenshots } from './remove-screenshots.ts';
import { lockRunForChange } from './runs.ts';

/** `name` is that of a test case or a check. */
export function renewCase(
  { config, transact }: Platform,
  caller: SupplierCaller,
  packageId: string,
  name: string,
): Promise<void> {
  return transact(async (transaction) => {
    const set = await lockRunForChange(transaction.tx, caller, packageId);
    const plan = set.plan ?? [];
    const checks = CHECKS.filter((check) => set.checks?.[check]);
    const allowed = [...casesOf(plan), ...checks];
    if (!allowed.includes(name)) throw invalidInput({ testCase: `Allowed: ${allowed.join(', ')}.` });
    if (config.rateLimits) assertRunPackQuota(set);
    await detachScreenshots(transaction, set, name);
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
