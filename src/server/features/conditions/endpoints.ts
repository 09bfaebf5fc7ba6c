import { type ActiveConditions, conditionRoutes } from '../../../contract/conditions.ts';
import { type Endpoint, endpoint, type SupplierCaller } from '../../platform/http/endpoint.ts';
import type { Platform } from '../../platform/platform.ts';
import { activeConditions } from '../../sandbox/conditions/active.ts';
import {
  type AccountTransaction,
  changeAccount,
  expireCertificate,
  expirePassword,
  lockForConditions,
  movePastUndoLimit,
  publishTerms,
  recallBatch,
  setFault,
} from '../../sandbox/conditions/begin.ts';
import { endConditions, resetSet } from '../../sandbox/conditions/end.ts';
import { findSet } from '../../sandbox/packs/pack-sets.ts';

export function conditionEndpoints(platform: Platform): Endpoint[] {
  const { db, clock, transact } = platform;
  const change = (
    { supplierId }: SupplierCaller,
    work: (r: AccountTransaction) => Promise<void>,
  ): Promise<ActiveConditions> =>
    transact(async (transaction) => {
      await work(await lockForConditions(transaction, supplierId));
      return activeConditions(transaction.tx, supplierId, transaction.now);
    });
  return [
    endpoint(conditionRoutes.active, ({ caller }) => activeConditions(db, caller.supplierId, clock())),
    endpoint(conditionRoutes.setFault, ({ caller, body }) => change(caller, (locked) => setFault(locked, body))),
    endpoint(conditionRoutes.slowBulks, ({ caller, body }) =>
      change(caller, (locked) => changeAccount(locked, { bulkDelayMs: body.delayMs })),
    ),
    endpoint(conditionRoutes.agePassword, ({ caller, body }) =>
      change(caller, (locked) => expirePassword(locked, body.stage)),
    ),
    endpoint(conditionRoutes.expireCertificate, ({ caller }) => change(caller, expireCertificate)),
    endpoint(conditionRoutes.publishTerms, ({ caller, body }) =>
      change(caller, (locked) => publishTerms(locked, body.stage)),
    ),
    endpoint(conditionRoutes.agePack, ({ caller, body }) =>
      change(caller, (locked) => movePastUndoLimit(locked, body.serialNumber)),
    ),
    endpoint(conditionRoutes.recallBatch, ({ caller, body }) =>
      change(caller, (locked) => recallBatch(locked, body.batchId)),
    ),
    endpoint(conditionRoutes.end, ({ caller, query }) => change(caller, (locked) => endConditions(locked, query.only))),
    endpoint(conditionRoutes.resetSet, async ({ caller, params }) =>
      resetSet(platform, await findSet(db, caller.supplierId, ['STANDARD'], params.id)),
    ),
  ];
}
