// The words about a run's checks that the protocol's page and its PDF share.
import type { CheckGrade, CheckStepGrade } from './check.ts';

export const CHECKS_INTRO =
  'The verdicts of the checks come from the sandbox’s log, and cannot be edited. For ANSWERS, the log is compared with the tester’s report of what the software showed.';

export const NO_CHECKS = 'This baseline started before the portal had checks, so they were not part of it.';

/** A step of a check can take several calls. After the first, "not run" would be untrue. */
export function shownVerdict({ verdict, nmvsTrxIds }: CheckStepGrade): CheckStepGrade['verdict'] | 'INCOMPLETE' {
  return verdict === 'NOT_RUN' && nmvsTrxIds.length > 0 ? 'INCOMPLETE' : verdict;
}

/** For example: "Required, 11 of 12 steps passed, attempt 2" */
export function describeProgress({ required, steps, attempts }: CheckGrade): string {
  const passed = steps.filter(({ verdict }) => verdict === 'PASSED').length;
  return `${required ? 'Required' : 'Optional'}, ${passed} of ${steps.length} steps passed, attempt ${attempts}`;
}

export function describePassedChecks(checks: CheckGrade[]): string {
  if (checks.length === 0) return 'not part of this baseline';
  const passed = checks.filter(({ verdict }) => verdict === 'PASSED').map(({ check }) => check);
  return `${passed.join(', ') || 'none'} passed`;
}
