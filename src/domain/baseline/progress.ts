import type { Grading } from './grade.ts';

export function progressOf({ cases }: Grading): { passed: number; total: number; text: string } {
  const steps = cases.flatMap((graded) => graded.steps);
  const passed = steps.filter(({ verdict }) => verdict === 'PASSED').length;
  return { passed, total: steps.length, text: `${passed} of ${steps.length} steps passed` };
}

/** For example: "passed", "not run" */
export const verdictInWords = (verdict: string): string => verdict.toLowerCase().replace('_', ' ');
