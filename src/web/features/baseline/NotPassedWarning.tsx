import type { ReactNode } from 'react';
import { baselineRoutes } from '../../../contract/baseline.ts';
import { progressOf } from '../../../domain/baseline/progress.ts';
import { useApi } from '../../api/queries.ts';
import { Notice } from '../../ui/tones.tsx';
import type { StatusItem } from './statuses.tsx';

export function NotPassedWarning({ item }: { item: StatusItem }): ReactNode {
  // During a review, the item has the submitted verdicts. Fetch the current ones, because the log may have newer calls.
  const grading = useApi(baselineRoutes.grading, { q: { packageId: item.baselineTestPackage.id, current: true } }).data
    ?.grading;
  return (
    grading &&
    grading.verdict !== 'PASSED' && (
      <Notice tone="warn" title={`The test has not passed: ${progressOf(grading).text}`}>
        The reviewer will see the log as it is now. Later calls do not change a submission.
      </Notice>
    )
  );
}
