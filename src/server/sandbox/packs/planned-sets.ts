import { randomInt } from 'node:crypto';
import { eq } from 'drizzle-orm';
import type { Plan } from '../../../domain/baseline/plan.ts';
import { shapeOf } from '../../../domain/diagnosis/shape.ts';
import type { Scenario } from '../../../domain/scenarios.ts';
import { type IssuedPack, issueBatches, issuePack } from '../../../domain/test-data.ts';
import { only } from '../../platform/database/database.ts';
import { insertRows } from '../../platform/database/insert-rows.ts';
import type { Transaction } from '../../platform/transact.ts';
import { batches, packSets, packs } from '../tables.ts';
import { lockUser } from '../users.ts';
import { beginSet, type PackSet, type SetDetails } from './pack-sets.ts';

type Planner = (issue: (scenario: Scenario) => IssuedPack) => Plan;

/** Adds the packs that the planner asks for, in new batches, and stores its plan. A few hundred packs fit in one transaction. */
export async function replanSet(transaction: Transaction, set: PackSet, planner: Planner): Promise<PackSet> {
  const { tx, now, publish } = transaction;
  await lockUser(transaction, set.accountId);
  const issuer = { random: randomInt, now };
  const setBatches = issueBatches(issuer);
  const owner = { accountId: set.accountId, setId: set.id };
  const rows: (typeof packs.$inferSelect)[] = [];
  const plan = planner((scenario) => {
    const position = set.totalPacks + rows.length;
    const pack = issuePack(scenario, position, setBatches, issuer);
    rows.push({ ...pack, ...owner, position, shape: shapeOf(pack.serialNumber) });
    return pack;
  });
  await tx.execute(insertRows(packs, rows));
  await tx.insert(batches).values(Object.values(setBatches).map((batch) => ({ ...batch, ...owner })));
  publish(set.accountId, 'log');
  return only(
    await tx
      .update(packSets)
      .set({ plan, stage: 'READY', totalPacks: set.totalPacks + rows.length })
      .where(eq(packSets.id, set.id))
      .returning(),
  );
}

export async function createPlannedSet(
  transaction: Transaction,
  accountId: string,
  details: SetDetails,
  planner: Planner,
): Promise<PackSet> {
  return replanSet(transaction, (await beginSet(transaction, accountId, details, 0)).set, planner);
}
