import type { UseQueryResult } from '@tanstack/react-query';
import { baselineReviewRoutes } from '../../../contract/baseline-review.ts';
import type { RouteAnswer } from '../../../contract/route.ts';
import { useApi } from '../../api/queries.ts';

/** Evidence never changes, so it is fetched once. */
export function useEvidence(submissionId: string): UseQueryResult<RouteAnswer<typeof baselineReviewRoutes.submission>> {
  return useApi(
    baselineReviewRoutes.submission,
    { params: { id: submissionId } },
    { staleTime: Number.POSITIVE_INFINITY },
  );
}
