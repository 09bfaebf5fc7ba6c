import type { ReactNode } from 'react';
import type { StepGrade, Verdict } from '../../../domain/baseline/grade.ts';
import type { CheckStepGrade } from '../../../domain/checks/check.ts';
import { shownVerdict } from '../../../domain/checks/describe-checks.ts';
import { Status, type Tone } from '../../ui/tones.tsx';

export const VERDICTS: Record<Verdict | StepGrade['verdict'], { tone: Tone; label: string }> = {
  PASSED: { tone: 'good', label: 'Passed' },
  FAILED: { tone: 'bad', label: 'Failed' },
  INCOMPLETE: { tone: 'idle', label: 'Incomplete' },
  NOT_RUN: { tone: 'idle', label: 'Not run' },
};

export function VerdictBadge(graded: { verdict: keyof typeof VERDICTS } | CheckStepGrade): ReactNode {
  const { tone, label } = VERDICTS['nmvsTrxIds' in graded ? shownVerdict(graded) : graded.verdict];
  return <Status tone={tone}>{label}</Status>;
}
