import { randomInt, randomUUID } from 'node:crypto';
import { and, desc, eq, inArray, isNull, lt, ne, not, or, type SQL, sql } from 'drizzle-orm';
import { ApiError, found } from '../../../contract/errors.ts';
import { formatCount } from '../../../domain/format-count.ts';
import { QUOTAS } from '../../../domain/retention.ts';
import type { Scenario } from '../../../domain/scenarios.ts';
import { type Issuer, issueBatches, issuePack } from '../../../domain/test-data.ts';
import { after, MINUTE } from '../../../domain/time.ts';
import { type Db, only } from '../../platform/database/database.ts';
import { deleteInBatches } from '../../platform/database/delete-in-batches.ts';
import { insertRows } from '../../platform/database/insert-rows.ts';
import { defineJob } from '../../platform/jobs/job.ts';
import type { Platform } from '../../platform/platform.ts';
import type { Transaction } from '../../platform/transact.ts';
import { lockAccount } from '../account.ts';
import { stopCredentialsCheck } from '../stop-credentials-check.ts';
import { batches, callSets, callTallies, packSets, packs, type SetKind } from '../tables.ts';
import { findFirstUser, lockUser } from '../users.ts';

export type PackSet = typeof packSets.$inferSelect;
export type SetDetails = Pick<
  PackSet,
  'kind' | 'name' | 'description' | 'productName' | 'productVersion' | 'endCustomers'
> & { country?: string; madeByToken?: boolean; createdBy: string };

/** This is so few that other callers of the embedded database do not notice the wait. */
const ROWS_PER_TRANSACTION = 500;
/** A set that is still filling after this long was cut off by a crash. */
const LONGEST_FILLING = 10 * MINUTE;

/** The sets that this process is filling. */
const beingFilled = new Set<string>();

export const sweepSetsJob = defineJob<null>('sweep-pack-sets');

function ownedBy(accountId: string, kinds: SetKind[]): SQL | undefined {
  return and(eq(packSets.accountId, accountId), inArray(packSets.kind, kinds), eq(packSets.stage, 'READY'));
}

export function listSets(db: Db, accountId: string, kinds: SetKind[]): Promise<PackSet[]> {
  return db.select().from(packSets).where(ownedBy(accountId, kinds)).orderBy(desc(packSets.createdAt));
}

export async function findSet(db: Db, accountId: string, kinds: SetKind[], id: string): Promise<PackSet> {
  const [set] = await db
    .select()
    .from(packSets)
    .where(and(ownedBy(accountId, kinds), eq(packSets.id, id)));
  return found(set, 'Test pack set');
}

/**
 * This rule is for each person's own sets. It is not for a pipeline's, because its jobs create theirs at the same time.
 * A set whose filling may have been interrupted is deleted. If another instance is still filling it, that instance stops.
 */
async function assertLastWasDownloaded(transaction: Transaction, accountId: string, userId: string): Promise<void> {
  const isByPerson = and(
    eq(packSets.accountId, accountId),
    eq(packSets.createdBy, userId),
    eq(packSets.kind, 'STANDARD'),
    not(packSets.madeByToken),
  );
  const waiting = await transaction.tx
    .select()
    .from(packSets)
    .where(and(isByPerson, ne(packSets.stage, 'DELETED'), isNull(packSets.downloadedAt)));
  for (const set of waiting) {
    const problem = set.stage === 'READY' ? 'has not been downloaded yet' : 'is still being made';
    if (set.stage === 'READY' || beingFilled.has(set.id))
      throw new ApiError(409, `Download the current pack first: "${set.name}" ${problem}.`);
    await deleteSet(transaction, set);
  }
}

/** The caller holds the account's lock, and has just added the row of a set. */
async function assertWithinQuotas(tx: Db, { accountId, totalPacks, madeByToken }: PackSet): Promise<void> {
  const held = only(
    await tx
      .select({ sets: sql<number>`count(*)::int`, packs: sql<number>`sum(${packSets.totalPacks})::float8` })
      .from(packSets)
      .where(and(eq(packSets.accountId, accountId), eq(packSets.kind, 'STANDARD'), ne(packSets.stage, 'DELETED'))),
  );
  const nextStep = madeByToken
    ? 'Delete each set after its job with DELETE /api/std-test-package/{id}. GET /api/std-test-package/4user lists them.'
    : 'Under Test & Fix, delete a set that you no longer need, or reset one and use its packs again.';
  if (held.sets > QUOTAS.standardSets)
    throw new ApiError(409, `You have reached the limit of ${formatCount(QUOTAS.standardSets)} sets. ${nextStep}`);
  if (held.packs > QUOTAS.standardPacks)
    throw new ApiError(
      409,
      `Your sets hold ${formatCount(held.packs - totalPacks)} packs, and ${formatCount(totalPacks)} more would pass the limit of ${formatCount(QUOTAS.standardPacks)}. ${nextStep}`,
    );
}

/** Keeps the set from being swept until this transaction ends, so that no pack is left without its set. */
async function holdFilling(tx: Db, { id, accountId }: PackSet): Promise<void> {
  const stillFilling = and(eq(packSets.id, id), eq(packSets.stage, 'FILLING'));
  if ((await tx.select({ id: packSets.id }).from(packSets).where(stillFilling).for('share')).length > 0) return;
  found(await findFirstUser(tx, accountId), 'Account');
  throw new ApiError(
    409,
    'This set was cancelled while it was being created, probably because you started another one.',
  );
}

/** Takes the account's lock, and adds the set's row without its packs. */
export async function beginSet(
  transaction: Transaction,
  accountId: string,
  details: SetDetails & { id?: string },
  totalPacks: number,
): Promise<{ set: PackSet; issuer: Issuer }> {
  const { tx, now } = transaction;
  await lockUser(transaction, accountId);
  if (details.kind === 'STANDARD' && !details.madeByToken)
    await assertLastWasDownloaded(transaction, accountId, details.createdBy);
  const values = { ...details, accountId, stage: 'FILLING', totalPacks, createdAt: now } as const;
  return {
    set: only(await tx.insert(packSets).values(values).returning()),
    issuer: { random: randomInt, now },
  };
}

/** Runs in the transaction in which the set begins to exist. */
type OnReady = ((transaction: Transaction) => void) | undefined;

async function fillSet(
  { config, transact }: Platform,
  accountId: string,
  details: SetDetails & { id: string },
  scenarios: Scenario[],
  onReady: OnReady,
): Promise<PackSet> {
  const { set, issuer } = await transact(async (transaction) => {
    const begun = await beginSet(transaction, accountId, details, scenarios.length);
    if (config.rateLimits) await assertWithinQuotas(transaction.tx, begun.set);
    return begun;
  });
  try {
    const setBatches = issueBatches(issuer);
    const owner = { accountId, setId: set.id };
    for (let first = 0; first < scenarios.length; first += ROWS_PER_TRANSACTION) {
      const rows = scenarios.slice(first, first + ROWS_PER_TRANSACTION).map((scenario, index) => {
        const position = first + index;
        const pack = issuePack(scenario, position, setBatches, issuer);
        return { position, check: null, fault: null, secret: false, ...pack, ...owner };
      });
      await transact(async ({ tx }) => {
        await holdFilling(tx, set);
        await tx.execute(insertRows(packs, rows));
      });
    }
    // The batches come last: without them the sandbox knows none of these packs.
    return await transact(async (transaction) => {
      const { tx, publish } = transaction;
      await lockAccount(tx, accountId);
      await holdFilling(tx, set);
      onReady?.(transaction);
      await tx.insert(batches).values(Object.values(setBatches).map((batch) => ({ ...batch, ...owner })));
      publish(accountId, 'packs');
      return only(await tx.update(packSets).set({ stage: 'READY' }).where(eq(packSets.id, set.id)).returning());
    });
  } catch (error) {
    await transact((transaction) => deleteSet(transaction, set));
    throw error;
  }
}

export function createSet(
  platform: Platform,
  accountId: string,
  details: SetDetails,
  scenarios: Scenario[],
  onReady?: OnReady,
): Promise<PackSet> {
  const id = randomUUID();
  beingFilled.add(id);
  return fillSet(platform, accountId, { ...details, id }, scenarios, onReady).finally(() => beingFilled.delete(id));
}

export async function markDownloaded({ tx, now, publish }: Transaction, set: PackSet): Promise<void> {
  await tx
    .update(packSets)
    .set({ downloadedAt: now })
    .where(and(eq(packSets.id, set.id), isNull(packSets.downloadedAt)));
  publish(set.accountId, set.kind === 'STANDARD' ? 'packs' : 'baselines');
}

/** Turns a practice run into the set of a baseline. The caller must hold the account's lock. */
export async function markPromoted({ tx, now, publish }: Transaction, set: PackSet): Promise<PackSet> {
  publish(set.accountId, 'log');
  return only(
    await tx.update(packSets).set({ kind: 'BASELINE', promotedAt: now }).where(eq(packSets.id, set.id)).returning(),
  );
}

export async function deleteSet(transaction: Transaction, set: Pick<PackSet, 'id' | 'accountId'>): Promise<void> {
  const { tx, enqueue, publish } = transaction;
  await lockAccount(tx, set.accountId);
  await stopCredentialsCheck(transaction, set);
  await tx.update(packSets).set({ stage: 'DELETED' }).where(eq(packSets.id, set.id));
  await tx.delete(batches).where(and(eq(batches.accountId, set.accountId), eq(batches.setId, set.id)));
  enqueue(sweepSetsJob, null);
  publish(set.accountId, 'packs', 'log', 'profile');
}

/** Removes the rows of deleted sets, and of sets whose filling was interrupted. */
export async function sweepSets({ db, transact, clock }: Platform, stopping: AbortSignal): Promise<void> {
  const abandoned = and(eq(packSets.stage, 'FILLING'), lt(packSets.createdAt, after(clock(), -LONGEST_FILLING)));
  const toDelete = await transact(({ tx }) =>
    tx
      .update(packSets)
      .set({ stage: 'DELETED' })
      .where(or(eq(packSets.stage, 'DELETED'), abandoned))
      .returning({ id: packSets.id, totalPacks: packSets.totalPacks }),
  );
  for (const { id, totalPacks } of toDelete) {
    for (let end = ROWS_PER_TRANSACTION; end < totalPacks + ROWS_PER_TRANSACTION; end += ROWS_PER_TRANSACTION) {
      stopping.throwIfAborted();
      await db.delete(packs).where(and(eq(packs.setId, id), lt(packs.position, end)));
    }
    await deleteInBatches(db, callSets, eq(callSets.setId, id), stopping);
    await deleteInBatches(db, callTallies, eq(callTallies.logId, id), stopping);
    await db.delete(packSets).where(eq(packSets.id, id));
  }
}
