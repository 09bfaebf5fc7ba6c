import type { UseQueryResult } from '@tanstack/react-query';
import { createContext, use } from 'react';
import { type ShownScreenshot, screenshotRoutes } from '../../../contract/screenshots.ts';
import { useApi } from '../../api/queries.ts';

/** The id of a submission, while a run is shown as it was submitted. */
export const ShownSubmission = createContext<string | undefined>(undefined);

/** The screenshots of a run's current packs, or those of the submission that is shown. */
export function useScreenshots(packageId: string): UseQueryResult<ShownScreenshot[]> {
  const submissionId = use(ShownSubmission);
  const route = submissionId ? screenshotRoutes.submitted : screenshotRoutes.list;
  return useApi(route, { params: { id: submissionId ?? packageId } });
}
