import type { Warnings } from '../../../contract/submission-warnings.ts';
import { disagreements } from '../../../domain/baseline/disagreements.ts';
import { describeUnmet, unmetRequirements } from '../../../domain/checks/requirements.ts';
import type { Evidence, Run } from './evidence.ts';

type Submitted = Run & Pick<Evidence, 'productName' | 'productVersion' | 'protocol' | 'submittedAt'>;

/** They depend only on the evidence, so a review on a later day gives the same warnings. */
export function warningsOf(submitted: Submitted): Warnings {
  const unmet = unmetRequirements(submitted.requirements, submitted, new Date(submitted.submittedAt));
  // A submission is accepted only with its answers, so no question is ever open.
  return { disagreements: disagreements(submitted), unmet: describeUnmet({ ...unmet, questions: [] }) };
}
