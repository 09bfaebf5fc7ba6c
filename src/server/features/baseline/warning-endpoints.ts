import { warningRoutes } from '../../../contract/submission-warnings.ts';
import { type Endpoint, endpoint } from '../../platform/http/endpoint.ts';
import type { Platform } from '../../platform/platform.ts';
import { findBaseline, ownedBy } from './baseline.ts';
import { readEvidence, readRun } from './evidence.ts';
import { findSubmission } from './submission-files.ts';
import { warningsOf } from './warnings.ts';

export function warningEndpoints(platform: Platform): Endpoint[] {
  const { db, clock } = platform;
  return [
    endpoint(warningRoutes.beforeSubmitting, async ({ caller, params }) => {
      const baseline = await findBaseline(db, ownedBy(caller), params.id);
      const run = await readRun(platform, baseline, false);
      const warnings = warningsOf({ ...baseline, ...run, protocol: null, submittedAt: clock().toISOString() });
      return { ...warnings, grading: run.grading, calls: run.calls };
    }),
    endpoint(warningRoutes.ofSubmission, async ({ caller, params }) =>
      warningsOf(await readEvidence(db, await findSubmission(db, ownedBy(caller), params.id))),
    ),
  ];
}
