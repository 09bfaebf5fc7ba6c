import { invalidInput } from '../../../contract/errors.ts';
import type { RunGrading } from '../../../domain/checks/all-checks.ts';
import { partsOf } from '../../../domain/checks/waivers.ts';

/** Refuses a test case, check or step that the run does not have. */
export function assertHasPlace(grading: RunGrading, testCase: string | undefined, step: string | undefined): void {
  const parts = partsOf(grading);
  const steps = parts.find(({ name }) => name === testCase)?.steps.map((graded) => graded.step);
  if (!steps) throw invalidInput({ testCase: `Allowed: ${parts.map(({ name }) => name).join(', ')}.` });
  if (step && !steps.includes(step)) throw invalidInput({ step: `Allowed for ${testCase}: ${steps.join(', ')}.` });
}
