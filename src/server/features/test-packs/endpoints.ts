import { testPackRoutes } from '../../../contract/test-packs.ts';
import { standardScenarios } from '../../../domain/scenarios.ts';
import { type Endpoint, endpoint, type SupplierCaller } from '../../platform/http/endpoint.ts';
import type { Platform } from '../../platform/platform.ts';
import { createSet, deleteSet, findSet, listSets, type PackSet } from '../../sandbox/packs/pack-sets.ts';
import { findPack, listPacks } from '../../sandbox/packs/read-packs.ts';
import { recordActivity } from '../accounts/record-activity.ts';
import { downloadSet, standardRenderers } from './download.ts';
import { toSetDetails, toTestPackage } from './test-package.ts';

export function testPackEndpoints(platform: Platform): Endpoint[] {
  const { config, clock, db, transact } = platform;
  const ownSet = (caller: SupplierCaller, id: string): Promise<PackSet> =>
    findSet(db, caller.supplierId, ['STANDARD'], id);
  return [
    endpoint(testPackRoutes.list, async ({ caller }) =>
      (await listSets(db, caller.supplierId, ['STANDARD'])).map((set) => toTestPackage(set, config.publicUrl)),
    ),
    endpoint(testPackRoutes.create, async ({ caller, body }) => {
      const set = await createSet(
        platform,
        caller.supplierId,
        toSetDetails('STANDARD', body, caller),
        standardScenarios(body.packCount),
        (transaction) => recordActivity(transaction, caller, 'set.created', { name: body.testCaseName }),
      );
      return toTestPackage(set, config.publicUrl);
    }),
    endpoint(testPackRoutes.download, async ({ caller, params, query }) => {
      const set = await ownSet(caller, params.id);
      return downloadSet(platform, caller, set, query.format, standardRenderers(platform, set));
    }),
    endpoint(testPackRoutes.packs, async ({ caller, q }) =>
      listPacks(db, await ownSet(caller, q.packageId), q, clock()),
    ),
    endpoint(testPackRoutes.pack, async ({ caller, q }) => ({
      pack: await findPack(db, caller.supplierId, q.serial, clock()),
    })),
    endpoint(testPackRoutes.remove, async ({ caller, params }) => {
      const set = await ownSet(caller, params.id);
      await transact(async (transaction) => {
        await deleteSet(transaction, set);
        recordActivity(transaction, caller, 'set.deleted', { name: set.name });
      });
    }),
  ];
}
