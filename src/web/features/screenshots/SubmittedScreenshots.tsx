import type { ReactNode } from 'react';
import { screenshotReviewRoutes, screenshotRoutes } from '../../../contract/screenshots.ts';
import { useApi } from '../../api/queries.ts';
import { Loaded } from '../../ui/Loaded.tsx';
import { Gallery } from './Gallery.tsx';

interface Props {
  submissionId: string;
  asReviewer?: boolean;
  /** Only the screenshots of this test case or check. */
  testCase?: string;
  /** Only the screenshots of this step. */
  step?: string;
}

/** The screenshots that a submission froze. Shows nothing if there are none. */
export function SubmittedScreenshots({ submissionId, asReviewer, testCase, step }: Props): ReactNode {
  const { submitted } = asReviewer ? screenshotReviewRoutes : screenshotRoutes;
  const query = useApi(submitted, { params: { id: submissionId } }, { staleTime: Number.POSITIVE_INFINITY });
  return (
    <Loaded query={query} minor>
      {(all) => (
        <Gallery
          screenshots={all.filter(
            (screenshot) => (!testCase || screenshot.testCase === testCase) && (!step || screenshot.step === step),
          )}
          asReviewer={asReviewer}
          withSteps={!step}
        />
      )}
    </Loaded>
  );
}
