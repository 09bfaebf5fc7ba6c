import { randomInt } from 'node:crypto';
import { eq } from 'drizzle-orm';
import type { Plan } from '../../../domain/baseline/plan.ts';
import { type CheckPlans, planCheck } from '../../../domain/checks/all-checks.ts';
import type { CheckPack } from '../../../domain/checks/check.ts';
import type { CheckName } from '../../../domain/checks/names.ts';
import type { Batch } from '../../../domain/decide.ts';
import type { Scenario } from '../../../domain/scenarios.ts';
import { type IssuedPack, issueBatches, issuePack } from '../../../domain/test-data.ts';
import { only } from '../../platform/database/database.ts';
import { insertRows } from '../../platform/database/insert-rows.ts';
import type { Transaction } from '../../platform/transact.ts';
import { stopCredentialsCheck } from '../stop-credentials-check.ts';
import { batches, packSets, packs } from '../tables.ts';
import { lockUser } from '../users.ts';
import { beginSet, type PackSet, type SetDetails } from './pack-sets.ts';

type Planner = (issue: (scenario: Scenario) => IssuedPack) => Plan;

type NewPack = CheckPack & { check?: CheckName; secret?: boolean };
type SetChanges = Partial<Pick<PackSet, 'plan' | 'checks'>>;

/** Stores a changed plan with its new packs and batches. A few hundred packs fit in one transaction. */
async function extendSet(
  transaction: Transaction,
  set: PackSet,
  changes: SetChanges,
  newPacks: NewPack[],
  newBatches: (Batch & { secret?: boolean })[],
): Promise<PackSet> {
  const { tx, publish } = transaction;
  await lockUser(transaction, set.accountId);
  const owner = { accountId: set.accountId, setId: set.id };
  const rows = newPacks.map(({ check = null, fault = null, secret = false, ...pack }, index) => ({
    ...pack,
    ...owner,
    check,
    fault,
    secret,
    position: set.totalPacks + index,
  }));
  if (rows.length > 0) await tx.execute(insertRows(packs, rows));
  if (newBatches.length > 0) await tx.insert(batches).values(newBatches.map((batch) => ({ ...batch, ...owner })));
  publish(set.accountId, 'log');
  const counts = {
    revision: set.revision + 1,
    totalPacks: set.totalPacks + rows.length,
    checkPacks: set.checkPacks + rows.filter(({ check }) => check).length,
  };
  return only(
    await tx
      .update(packSets)
      .set({ ...changes, ...counts, stage: 'READY' })
      .where(eq(packSets.id, set.id))
      .returning(),
  );
}

/** Adds the packs that the planner asks for, in new batches, and stores its plan. */
export function replanSet(transaction: Transaction, set: PackSet, planner: Planner): Promise<PackSet> {
  const issuer = { random: randomInt, now: transaction.now };
  const setBatches = issueBatches(issuer);
  const issued: IssuedPack[] = [];
  const plan = planner((scenario) => {
    const pack = issuePack(scenario, set.totalPacks + issued.length, setBatches, issuer);
    issued.push(pack);
    return pack;
  });
  return extendSet(transaction, set, { plan }, issued, Object.values(setBatches));
}

/** Gives each of these checks its next attempt, with new packs. Read `set` under the account's lock. */
export async function planChecks(
  transaction: Transaction,
  set: PackSet,
  names: readonly CheckName[],
): Promise<PackSet> {
  if (names.includes('CREDENTIALS') && set.checks?.CREDENTIALS?.userId) await stopCredentialsCheck(transaction, set);
  const context = { random: randomInt, now: transaction.now, forWholesalers: set.endCustomers.includes('WHOLESALER') };
  let checks = set.checks ?? {};
  const issued = names.map((check) => {
    const planned = planCheck(checks, check, context);
    checks = planned.plans;
    const secret = check === 'ANSWERS';
    return {
      packs: planned.packs.map((pack) => ({ ...pack, check, secret })),
      batches: planned.batches.map((batch) => ({ ...batch, secret })),
    };
  });
  const newPacks = issued.flatMap((planned) => planned.packs);
  const newBatches = issued.flatMap((planned) => planned.batches);
  return extendSet(transaction, set, { checks }, newPacks, newBatches);
}

/** Stores a change to the plans of the checks, such as a report. Read `set` under the account's lock. */
export function saveChecks(transaction: Transaction, set: PackSet, changed: CheckPlans): Promise<PackSet> {
  return extendSet(transaction, set, { checks: { ...set.checks, ...changed } }, [], []);
}

export async function createPlannedSet(
  transaction: Transaction,
  accountId: string,
  details: SetDetails,
  planner: Planner,
): Promise<PackSet> {
  return replanSet(transaction, (await beginSet(transaction, accountId, details, 0)).set, planner);
}
