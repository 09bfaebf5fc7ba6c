import type { ReactNode } from 'react';
import { Status } from '../../ui/tones.tsx';
import { VerdictBadge } from '../checks/Verdict.tsx';
import type { PracticeRun } from './practice-run.ts';

/** A run that became a baseline had passed. Its present verdict includes checks that only its country asks for. */
export function RunVerdict({ run: { verdict, promotedAt, replaced } }: { run: PracticeRun }): ReactNode {
  if (!promotedAt) return <VerdictBadge verdict={verdict} />;
  return <Status tone="info">{replaced ? 'Was a baseline' : 'Became a baseline'}</Status>;
}
