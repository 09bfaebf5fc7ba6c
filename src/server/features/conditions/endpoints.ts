import { type ActiveConditions, conditionRoutes } from '../../../contract/conditions.ts';
import { type Endpoint, endpoint, type SupplierCaller } from '../../platform/http/endpoint.ts';
import type { Platform } from '../../platform/platform.ts';
import { activeConditions, allConditions } from '../../sandbox/conditions/active.ts';
import {
  ageCertificate,
  agePassword,
  movePastUndoLimit,
  publishTerms,
  recallBatch,
  setFault,
} from '../../sandbox/conditions/begin.ts';
import { endConditions } from '../../sandbox/conditions/end.ts';
import { resetSet } from '../../sandbox/conditions/reset-set.ts';
import { type ConditionScope, changeHolder, lockScope } from '../../sandbox/conditions/scope.ts';
import { findSet } from '../../sandbox/packs/pack-sets.ts';
import { recordActivity } from '../accounts/record-activity.ts';

interface ScopedCall {
  caller: SupplierCaller;
  query: { userId?: string | undefined };
  body?: { userId?: string | undefined } | null | undefined;
}

export function conditionEndpoints(platform: Platform): Endpoint[] {
  const { db, clock, transact } = platform;
  function change(call: ScopedCall, work: (scope: ConditionScope) => Promise<void>): Promise<ActiveConditions> {
    const { supplierId } = call.caller;
    const userId = call.body?.userId ?? call.query.userId;
    return transact(async (transaction) => {
      await work(await lockScope(transaction, supplierId, userId));
      return activeConditions(transaction.tx, supplierId, userId, transaction.now);
    });
  }
  return [
    endpoint(conditionRoutes.active, ({ caller, query }) =>
      activeConditions(db, caller.supplierId, query.userId, clock()),
    ),
    endpoint(conditionRoutes.all, ({ caller }) => allConditions(db, caller.supplierId, clock())),
    endpoint(conditionRoutes.setFault, (call) => change(call, (scope) => setFault(scope, call.body))),
    endpoint(conditionRoutes.failHub, (call) =>
      change(call, (scope) => changeHolder(scope, { hubFailure: call.body.returnCode })),
    ),
    endpoint(conditionRoutes.slowBulks, (call) =>
      change(call, (scope) => changeHolder(scope, { bulkDelayMs: call.body.delayMs })),
    ),
    endpoint(conditionRoutes.agePassword, (call) => change(call, (scope) => agePassword(scope, call.body.stage))),
    endpoint(conditionRoutes.ageCertificate, (call) =>
      change(call, (scope) => ageCertificate(scope, call.body?.stage ?? 'EXPIRED')),
    ),
    endpoint(conditionRoutes.publishTerms, (call) => change(call, (scope) => publishTerms(scope, call.body.stage))),
    endpoint(conditionRoutes.agePack, (call) =>
      change(call, (scope) => movePastUndoLimit(scope, call.body.serialNumber)),
    ),
    endpoint(conditionRoutes.recallBatch, (call) => change(call, (scope) => recallBatch(scope, call.body.batchId))),
    endpoint(conditionRoutes.end, (call) =>
      change(call, (scope) => endConditions(scope, call.body?.only ?? call.query.only)),
    ),
    endpoint(conditionRoutes.resetSet, async ({ caller, params }) => {
      const set = await findSet(db, caller.supplierId, ['STANDARD'], params.id);
      await resetSet(platform, set);
      await transact(async (transaction) => recordActivity(transaction, caller, 'set.reset', { name: set.name }));
    }),
  ];
}
