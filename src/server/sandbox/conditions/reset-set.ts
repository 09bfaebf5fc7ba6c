import { and, between, eq, inArray, isNotNull, or, sql } from 'drizzle-orm';
import { SCENARIOS, STANDARD_SCENARIOS } from '../../../domain/scenarios.ts';
import { issuedDecommissioning } from '../../../domain/test-data.ts';
import type { Platform } from '../../platform/platform.ts';
import type { PackSet } from '../packs/pack-sets.ts';
import { batches, packs, sandboxUsers } from '../tables.ts';
import { endRecalls } from './end.ts';
import { type ConditionScope, lockScope } from './scope.ts';

const PACKS_PER_TRANSACTION = 2000;
const ISSUED_INACTIVE = STANDARD_SCENARIOS.filter((scenario) => SCENARIOS[scenario].setBy);

async function resetPacks({ tx, now }: ConditionScope, setId: string, first: number): Promise<void> {
  const issued = Object.fromEntries(
    ISSUED_INACTIVE.map((scenario) => [scenario, issuedDecommissioning(scenario, now)]),
  );
  await tx
    .update(packs)
    .set({ decommissioning: sql`${JSON.stringify(issued)}::text::jsonb -> scenario` })
    .where(
      and(
        eq(packs.setId, setId),
        between(packs.position, first, first + PACKS_PER_TRANSACTION - 1),
        or(isNotNull(packs.decommissioning), inArray(packs.scenario, ISSUED_INACTIVE)),
      ),
    );
}

async function endEveryRecall(scope: ConditionScope, setId: string): Promise<void> {
  const { tx, account } = scope;
  await endRecalls(scope, setId);
  const ofSet = sql`array(select batch_id from ${batches} where account_id = ${account.id} and set_id = ${setId})`;
  await tx
    .update(sandboxUsers)
    .set({ recalledBatches: sql`recalled_batches - ${ofSet}` })
    .where(and(eq(sandboxUsers.accountId, account.id), sql`recalled_batches <> '[]'`));
}

/** Uses short transactions, so that calls can be answered while a large set is reset. */
export async function resetSet({ transact }: Platform, { id, accountId, totalPacks }: PackSet): Promise<void> {
  for (let first = 0; first < totalPacks; first += PACKS_PER_TRANSACTION)
    await transact(async (transaction) => resetPacks(await lockScope(transaction, accountId), id, first));
  await transact(async (transaction) => endEveryRecall(await lockScope(transaction, accountId), id));
}
