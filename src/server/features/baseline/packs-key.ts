import { isCheckName } from '../../../domain/checks/names.ts';
import type { PackSet } from '../../sandbox/packs/pack-sets.ts';

/** Changes whenever the test case or check gets new packs. It is undefined if the run has no such case or check. */
export function packsKeyOf({ plan, checks }: PackSet, testCase: string): string | undefined {
  if (isCheckName(testCase)) return checks?.[testCase]?.attempt.toString();
  return plan?.find((step) => step.testCase === testCase)?.attempts[0]?.[0]?.serialNumber;
}
