import type { ReactNode } from 'react';
import { Notice } from '../../ui/tones.tsx';
import { progressOf, type StatusItem } from './statuses.tsx';

export function UnpassedWarning({ item: { grading, certificationStatus } }: { item: StatusItem }): ReactNode {
  // In review, the item's verdicts are those submitted, and the log may have moved on.
  const isCurrent = certificationStatus !== 'CERTIFICATION_REQUESTED';
  return (
    isCurrent &&
    grading.verdict !== 'PASSED' && (
      <Notice tone="warn" title={`The test is not complete: ${progressOf(grading).text}`}>
        The reviewer sees the log as it stands now. Later calls do not change a submission.
      </Notice>
    )
  );
}
