import { baselineRoutes } from '../../../contract/baseline.ts';
import { type Endpoint, endpoint, type SupplierCaller } from '../../platform/http/endpoint.ts';
import type { Platform } from '../../platform/platform.ts';
import { gradeSet } from '../../sandbox/grading/grade-set.ts';
import { listCalls } from '../../sandbox/log/read-log.ts';
import { findSet, type PackSet } from '../../sandbox/packs/pack-sets.ts';
import { downloadSet } from '../test-packs/download.ts';
import { toSetDetails, toTestPackage } from '../test-packs/test-package.ts';
import { findBaseline, ownedBy } from './baseline.ts';
import { planRenderers } from './download-plan.ts';
import { prefillProtocol } from './prefill-protocol.ts';
import { discardBaseline } from './remove-baselines.ts';
import { renewCase } from './renew-case.ts';
import { reuseRun } from './reuse-run.ts';
import { startBaseline } from './start-baseline.ts';
import { listStatusItems, toStatusItem } from './status-items.ts';
import { evidenceFile, findSubmission, protocolFile } from './submission-files.ts';
import { submit, submitUpload } from './submit.ts';

export function baselineEndpoints(platform: Platform): Endpoint[] {
  const { config, db } = platform;
  const ownSet = (caller: SupplierCaller, id: string): Promise<PackSet> =>
    findSet(db, caller.supplierId, ['BASELINE', 'PRACTICE'], id);
  return [
    endpoint(baselineRoutes.list, ({ caller }) => listStatusItems(platform, caller)),
    endpoint(baselineRoutes.one, async ({ caller, q }) =>
      toStatusItem(platform, caller, await findBaseline(db, ownedBy(caller), q.id)),
    ),
    endpoint(baselineRoutes.create, async ({ caller, body }) =>
      toTestPackage(
        await startBaseline(platform, caller, toSetDetails(body.practice ? 'PRACTICE' : 'BASELINE', body)),
        config.publicUrl,
      ),
    ),
    endpoint(baselineRoutes.download, async ({ caller, params, query }) => {
      const set = await ownSet(caller, params.id);
      return downloadSet(platform, set, query.format, planRenderers(platform, set));
    }),
    endpoint(baselineRoutes.results, async ({ caller, q }) =>
      listCalls(db, caller.supplierId, q, (await ownSet(caller, q.packageId)).id),
    ),
    endpoint(baselineRoutes.grading, async ({ caller, q }) => {
      const set = await ownSet(caller, q.packageId);
      return { plan: set.plan ?? [], grading: await gradeSet(platform, set) };
    }),
    endpoint(baselineRoutes.renewCase, ({ caller, body }) =>
      renewCase(platform, caller, body.packageId, body.testCase),
    ),
    endpoint(baselineRoutes.reuse, async ({ caller, body }) =>
      toStatusItem(platform, caller, await reuseRun(platform, caller, body)),
    ),
    endpoint(baselineRoutes.discard, ({ caller, params }) => discardBaseline(platform, caller, params.id)),
    endpoint(baselineRoutes.upload, async ({ caller, body }) =>
      toStatusItem(platform, caller, await submitUpload(platform, caller, body.statusId, body.file)),
    ),
    endpoint(baselineRoutes.draft, async ({ caller, q }) =>
      prefillProtocol(platform, await findBaseline(db, ownedBy(caller), q.id)),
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
