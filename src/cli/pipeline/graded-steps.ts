import type { StepGrade } from '../../domain/baseline/grade.ts';
import type { PlanStep } from '../../domain/baseline/plan.ts';
import type { CheckGrade } from '../../domain/checks/check.ts';

export interface GradedStep extends Pick<StepGrade, 'step' | 'verdict'> {
  instruction: string;
  /** Why the step has not passed. */
  problem?: string | undefined;
}

/** A test case or a check. */
export interface StepGroup {
  name: string;
  required: boolean;
  steps: GradedStep[];
}

function describeFailure({ verdict, operation, expected, actual, nmvsTrxId }: PlanStep & StepGrade): string {
  return verdict === 'NOT_RUN'
    ? `Not run. Expected ${operation}: ${expected}.`
    : `Expected ${operation}: ${expected}. Got ${actual} (transaction ${nmvsTrxId}).`;
}

export function groupOfCase(name: string, planned: PlanStep[], grades: StepGrade[]): StepGroup {
  const steps = planned.map((step, index) => {
    const graded = { ...step, ...grades[index] } as PlanStep & StepGrade;
    return { ...graded, problem: graded.verdict === 'PASSED' ? undefined : describeFailure(graded) };
  });
  return { name, required: true, steps };
}

export function groupOfCheck({ check, required, steps }: CheckGrade): StepGroup {
  const described = steps.map(({ step, verdict, instruction, actual, nmvsTrxIds }) => {
    const calls = nmvsTrxIds.length > 0 ? ` Transactions: ${nmvsTrxIds.join(', ')}.` : '';
    const problem = `${actual ?? `Not run. ${instruction}`}${calls}`;
    return { step, verdict, instruction, problem: verdict === 'PASSED' ? undefined : problem };
  });
  return { name: check, required, steps: described };
}

export const stepsOf = (groups: StepGroup[]): GradedStep[] => groups.flatMap(({ steps }) => steps);

export const notPassed = (steps: GradedStep[]): GradedStep[] => steps.filter(({ verdict }) => verdict !== 'PASSED');
