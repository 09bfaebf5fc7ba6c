import { auditArchiveRoutes } from '../../../contract/audit-archive.ts';
import { type Endpoint, endpoint } from '../../platform/http/endpoint.ts';
import type { Platform } from '../../platform/platform.ts';
import { ownedBy, reviewedBy } from '../baseline/baseline.ts';
import { findSubmission } from '../baseline/submission-files.ts';
import { auditArchive } from './archive.ts';
import { gatherContents } from './contents.ts';

export function auditArchiveEndpoints(platform: Platform): Endpoint[] {
  const { db, transact } = platform;
  return [
    endpoint(auditArchiveRoutes.own, async ({ caller, params, query }) => {
      const submission = await findSubmission(db, ownedBy(caller), params.id);
      return auditArchive(platform, await gatherContents(platform, submission, query.acknowledged));
    }),
    endpoint(auditArchiveRoutes.reviewed, async ({ caller, params, query }) => {
      const submission = await findSubmission(db, reviewedBy(caller), params.id);
      const contents = await gatherContents(platform, submission, query.acknowledged);
      const archive = await auditArchive(platform, contents);
      const flagged = [contents.protocol, ...contents.screenshots].some(
        ({ threat, isLeftOut }) => threat && !isLeftOut,
      );
      await transact(async ({ audit }) =>
        audit(caller.email, 'baseline.archive-downloaded', submission.baselineId, {
          submission: submission.number,
          flagged,
        }),
      );
      return archive;
    }),
  ];
}
