import { practiceRunRoutes } from '../../../contract/practice-runs.ts';
import { type Endpoint, endpoint } from '../../platform/http/endpoint.ts';
import type { Platform } from '../../platform/platform.ts';
import { toStatusItem } from '../baseline/status-items.ts';
import { findPracticeRun, listPracticeRuns, toPracticeRun } from './practice-runs.ts';
import { promoteRun } from './promote-run.ts';

export function practiceRunEndpoints(platform: Platform): Endpoint[] {
  return [
    endpoint(practiceRunRoutes.list, ({ caller, query }) => listPracticeRuns(platform, caller, query)),
    endpoint(practiceRunRoutes.one, async ({ caller, params }) =>
      toPracticeRun(platform, caller, await findPracticeRun(platform.db, caller, params.id)),
    ),
    endpoint(practiceRunRoutes.promote, async ({ caller, params, body }) =>
      toStatusItem(platform, caller, await promoteRun(platform, caller, params.id, body?.replace ?? false)),
    ),
  ];
}
