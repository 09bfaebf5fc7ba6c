import { baselineRoutes } from '../../../contract/baseline.ts';
import { checkRoutes } from '../../../contract/checks.ts';
import { requirementRoutes } from '../../../contract/requirements.ts';
import { type Endpoint, endpoint } from '../../platform/http/endpoint.ts';
import type { Platform } from '../../platform/platform.ts';
import { listCalls } from '../../sandbox/log/read-log.ts';
import { downloadSet } from '../test-packs/download.ts';
import { toSetDetails, toTestPackage } from '../test-packs/test-package.ts';
import { findBaseline, ownedBy } from './baseline.ts';
import { planRenderers } from './download-plan.ts';
import { prefillProtocol } from './prefill-protocol.ts';
import { discardBaseline } from './remove-baselines.ts';
import { renewCase } from './renew-case.ts';
import { reportAnswers } from './report-answers.ts';
import { previewReuse, reuseRun } from './reuse-run.ts';
import { findRun } from './runs.ts';
import { showRun } from './shown-run.ts';
import { startBaseline } from './start-baseline.ts';
import { startCredentials } from './start-credentials.ts';
import { listStatusItems, toStatusItem } from './status-items.ts';
import { evidenceFile, findSubmission, protocolFile } from './submission-files.ts';
import { submit, submitUpload } from './submit.ts';

export function baselineEndpoints(platform: Platform): Endpoint[] {
  const { config, db } = platform;
  return [
    endpoint(baselineRoutes.list, ({ caller }) => listStatusItems(platform, caller)),
    endpoint(baselineRoutes.one, async ({ caller, q }) =>
      toStatusItem(platform, caller, await findBaseline(db, ownedBy(caller), q.id)),
    ),
    endpoint(baselineRoutes.create, async ({ caller, body }) =>
      toTestPackage(
        await startBaseline(
          platform,
          caller,
          toSetDetails(body.practice ? 'PRACTICE' : 'BASELINE', body, caller),
          body.checks,
        ),
        config.publicUrl,
      ),
    ),
    endpoint(baselineRoutes.download, async ({ caller, params, query }) => {
      const set = await findRun(db, caller, params.id);
      return downloadSet(platform, caller, set, query.format, planRenderers(platform, set));
    }),
    endpoint(baselineRoutes.results, async ({ caller, q }) =>
      listCalls(db, caller.supplierId, q, (await findRun(db, caller, q.packageId)).id),
    ),
    endpoint(baselineRoutes.grading, async ({ caller, q }) =>
      showRun(platform, await findRun(db, caller, q.packageId), caller.country, q.current),
    ),
    endpoint(baselineRoutes.renewCase, ({ caller, body }) =>
      renewCase(platform, caller, body.packageId, body.testCase),
    ),
    endpoint(checkRoutes.report, ({ caller, body }) => reportAnswers(platform, caller, body)),
    endpoint(checkRoutes.startCredentials, ({ caller, body }) => startCredentials(platform, caller, body)),
    endpoint(requirementRoutes.forReuse, ({ caller, params, query }) =>
      previewReuse(platform, caller, params.id, query.country),
    ),
    endpoint(baselineRoutes.reuse, async ({ caller, body }) =>
      toStatusItem(platform, caller, await reuseRun(platform, caller, body)),
    ),
    endpoint(baselineRoutes.discard, ({ caller, params }) => discardBaseline(platform, caller, params.id)),
    endpoint(baselineRoutes.upload, async ({ caller, body }) =>
      toStatusItem(platform, caller, await submitUpload(platform, caller, body.statusId, body.file, body.answers)),
    ),
    endpoint(baselineRoutes.draft, async ({ caller, q }) =>
      prefillProtocol(platform, await findBaseline(db, ownedBy(caller), q.id), caller.userId),
    ),
    endpoint(baselineRoutes.submitProtocol, async ({ caller, body: { statusId, revision, ...protocol } }) =>
      toStatusItem(platform, caller, await submit(platform, caller, statusId, { protocol, revision })),
    ),
    endpoint(baselineRoutes.protocolFile, async ({ caller, params, query }) =>
      protocolFile(db, await findSubmission(db, ownedBy(caller), params.id), query.acknowledged),
    ),
    endpoint(baselineRoutes.evidence, async ({ caller, params }) =>
      evidenceFile(db, await findSubmission(db, ownedBy(caller), params.id)),
    ),
  ];
}
