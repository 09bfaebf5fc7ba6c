import { IconClock } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import type { baselineRoutes } from '../../../contract/baseline.ts';
import type { RouteAnswer } from '../../../contract/route.ts';
import { CERTIFICATION_STATUS_LABELS, type CertificationStatus } from '../../../contract/vocabulary.ts';
import type { Grading, StepGrade, Verdict } from '../../../domain/baseline/grade.ts';
import { Status, type Tone } from '../../ui/tones.tsx';

export type StatusItem = RouteAnswer<typeof baselineRoutes.one>;
export type Submission = StatusItem['submissions'][number];

export const VERDICTS: Record<Verdict | StepGrade['verdict'], { tone: Tone; label: string }> = {
  PASSED: { tone: 'good', label: 'Passed' },
  FAILED: { tone: 'bad', label: 'Failed' },
  INCOMPLETE: { tone: 'idle', label: 'Incomplete' },
  NOT_RUN: { tone: 'idle', label: 'Not run' },
};

export function VerdictBadge({ verdict }: { verdict: keyof typeof VERDICTS }): ReactNode {
  return <Status tone={VERDICTS[verdict].tone}>{VERDICTS[verdict].label}</Status>;
}

const STATUS_TONES: Record<CertificationStatus, Tone> = {
  IN_PROGRESS: 'idle',
  CERTIFICATION_REQUESTED: 'warn',
  CERTIFIED: 'good',
  CERTIFICATION_DENIED: 'bad',
};

export function CertificationBadge({ status }: { status: CertificationStatus }): ReactNode {
  return (
    <Status tone={STATUS_TONES[status]} icon={status === 'CERTIFICATION_REQUESTED' ? IconClock : undefined}>
      {CERTIFICATION_STATUS_LABELS[status]}
    </Status>
  );
}

export function progressOf({ cases }: Grading): { passed: number; total: number; text: string } {
  const steps = cases.flatMap((graded) => graded.steps);
  const passed = steps.filter(({ verdict }) => verdict === 'PASSED').length;
  return { passed, total: steps.length, text: `${passed} of ${steps.length} steps passed` };
}
