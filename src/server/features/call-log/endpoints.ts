import { callLogRoutes } from '../../../contract/call-log.ts';
import { only } from '../../platform/database/database.ts';
import { type Endpoint, endpoint } from '../../platform/http/endpoint.ts';
import { OneAtATime } from '../../platform/one-at-a-time.ts';
import type { Platform } from '../../platform/platform.ts';
import { packHistory } from '../../sandbox/log/pack-history.ts';
import { findCall, listCalls, listItems, toResults } from '../../sandbox/log/read-log.ts';
import { summariseSet } from '../../sandbox/log/summarise-set.ts';
import { findSet } from '../../sandbox/packs/pack-sets.ts';
import type { SetKind } from '../../sandbox/tables.ts';
import { logAsCsv } from './log-csv.ts';

const ALL_KINDS: SetKind[] = ['STANDARD', 'BASELINE', 'PRACTICE'];

export function callLogEndpoints({ db, clock }: Platform): Endpoint[] {
  // These queries get slower with more matches.
  // Each supplier runs one at a time, so that it cannot delay other suppliers' calls.
  const suppliers = new OneAtATime();
  return [
    endpoint(callLogRoutes.ofSet, async ({ caller: { supplierId }, q }) => {
      const set = await findSet(db, supplierId, ['STANDARD'], q.packageId);
      return suppliers.run(supplierId, () => listCalls(db, supplierId, q, set.id));
    }),
    endpoint(callLogRoutes.summary, async ({ caller: { supplierId }, q }) => {
      const set = await findSet(db, supplierId, ALL_KINDS, q.packageId);
      return suppliers.run(supplierId, () => summariseSet(db, set, clock()));
    }),
    endpoint(callLogRoutes.ofAccount, ({ caller: { supplierId }, q }) =>
      suppliers.run(supplierId, () => listCalls(db, supplierId, q)),
    ),
    endpoint(callLogRoutes.download, async ({ caller: { supplierId }, query }) => {
      const set = query.packageId ? await findSet(db, supplierId, ALL_KINDS, query.packageId) : undefined;
      return logAsCsv({ db, accountId: supplierId, setId: set?.id, query }, suppliers);
    }),
    endpoint(callLogRoutes.one, async ({ caller: { supplierId }, params }) =>
      only(await toResults(db, supplierId, [await findCall(db, supplierId, params.id)], true)),
    ),
    endpoint(callLogRoutes.items, async ({ caller, params, q }) =>
      listItems(db, await findCall(db, caller.supplierId, params.id), q),
    ),
    endpoint(callLogRoutes.packHistory, ({ caller: { supplierId }, q }) =>
      suppliers.run(supplierId, () => packHistory(db, supplierId, q)),
    ),
  ];
}
