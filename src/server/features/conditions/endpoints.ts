import { type ActiveConditions, conditionRoutes } from '../../../contract/conditions.ts';
import { type Endpoint, endpoint, type SupplierCaller } from '../../platform/http/endpoint.ts';
import type { Platform } from '../../platform/platform.ts';
import { activeConditions } from '../../sandbox/conditions/active.ts';
import {
  agePack,
  agePassword,
  changeAccount,
  expireCertificate,
  lockForRehearsal,
  publishTerms,
  type Rehearsal,
  recallBatch,
  setFault,
} from '../../sandbox/conditions/begin.ts';
import { endConditions, resetSet } from '../../sandbox/conditions/end.ts';
import { findSet } from '../../sandbox/packs/pack-sets.ts';

export function conditionEndpoints(platform: Platform): Endpoint[] {
  const { db, clock, transact } = platform;
  const change = ({ supplierId }: SupplierCaller, work: (r: Rehearsal) => Promise<void>): Promise<ActiveConditions> =>
    transact(async (transaction) => {
      await work(await lockForRehearsal(transaction, supplierId));
      return activeConditions(transaction.tx, supplierId, transaction.now);
    });
  return [
    endpoint(conditionRoutes.active, ({ caller }) => activeConditions(db, caller.supplierId, clock())),
    endpoint(conditionRoutes.setFault, ({ caller, body }) => change(caller, (r) => setFault(r, body))),
    endpoint(conditionRoutes.slowBulks, ({ caller, body }) =>
      change(caller, (r) => changeAccount(r, { bulkDelayMs: body.delayMs })),
    ),
    endpoint(conditionRoutes.agePassword, ({ caller, body }) => change(caller, (r) => agePassword(r, body.stage))),
    endpoint(conditionRoutes.expireCertificate, ({ caller }) => change(caller, expireCertificate)),
    endpoint(conditionRoutes.publishTerms, ({ caller, body }) => change(caller, (r) => publishTerms(r, body.stage))),
    endpoint(conditionRoutes.agePack, ({ caller, body }) => change(caller, (r) => agePack(r, body.serialNumber))),
    endpoint(conditionRoutes.recallBatch, ({ caller, body }) => change(caller, (r) => recallBatch(r, body.batchId))),
    endpoint(conditionRoutes.end, ({ caller, query }) => change(caller, (r) => endConditions(r, query.only))),
    endpoint(conditionRoutes.resetSet, async ({ caller, params }) =>
      resetSet(platform, await findSet(db, caller.supplierId, ['STANDARD'], params.id)),
    ),
  ];
}
