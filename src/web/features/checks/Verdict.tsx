import type { ReactNode } from 'react';
import type { StepGrade, Verdict } from '../../../domain/baseline/grade.ts';
import { Status, type Tone } from '../../ui/tones.tsx';

export const VERDICTS: Record<Verdict | StepGrade['verdict'], { tone: Tone; label: string }> = {
  PASSED: { tone: 'good', label: 'Passed' },
  FAILED: { tone: 'bad', label: 'Failed' },
  INCOMPLETE: { tone: 'idle', label: 'Incomplete' },
  NOT_RUN: { tone: 'idle', label: 'Not run' },
};

export function VerdictBadge({ verdict }: { verdict: keyof typeof VERDICTS }): ReactNode {
  return <Status tone={VERDICTS[verdict].tone}>{VERDICTS[verdict].label}</Status>;
}
