import { screenshotReviewRoutes, screenshotRoutes } from '../../../contract/screenshots.ts';
import { type Endpoint, endpoint } from '../../platform/http/endpoint.ts';
import type { Platform } from '../../platform/platform.ts';
import { addScreenshot } from './add-screenshot.ts';
import { ownedBy, reviewedBy, type Scope } from './baseline.ts';
import { removeScreenshot } from './remove-screenshots.ts';
import { findRun } from './runs.ts';
import {
  findFrozenScreenshot,
  findOwnScreenshot,
  type Screenshot,
  screenshotFile,
  screenshotsOfRun,
  screenshotsOfSubmission,
} from './screenshots.ts';
import { findSubmission } from './submission-files.ts';

export function screenshotEndpoints(platform: Platform): Endpoint[] {
  const { db, transact } = platform;
  const submitted = async (scope: Scope, id: string): Promise<Screenshot[]> =>
    screenshotsOfSubmission(db, (await findSubmission(db, scope, id)).id);
  return [
    endpoint(screenshotRoutes.list, async ({ caller, params }) =>
      screenshotsOfRun(db, await findRun(db, caller, params.id)),
    ),
    endpoint(screenshotRoutes.add, async ({ caller, params, body }) =>
      addScreenshot(platform, await findRun(db, caller, params.id), body),
    ),
    endpoint(screenshotRoutes.file, async ({ caller, params, query }) =>
      screenshotFile(db, await findOwnScreenshot(db, caller.supplierId, params.id), query.acknowledged),
    ),
    endpoint(screenshotRoutes.remove, ({ caller, params }) => removeScreenshot(platform, caller.supplierId, params.id)),
    endpoint(screenshotRoutes.submitted, ({ caller, params }) => submitted(ownedBy(caller), params.id)),
    endpoint(screenshotReviewRoutes.submitted, ({ caller, params }) => submitted(reviewedBy(caller), params.id)),
    endpoint(screenshotReviewRoutes.file, async ({ caller, params, query }) => {
      const screenshot = await findFrozenScreenshot(db, reviewedBy(caller), params.id);
      const file = await screenshotFile(db, screenshot, query.acknowledged);
      const { supplierId, sha256, flagged } = screenshot;
      await transact(async ({ audit }) =>
        audit(caller.email, 'screenshot.downloaded', supplierId, { sha256, flagged }),
      );
      return file;
    }),
  ];
}
