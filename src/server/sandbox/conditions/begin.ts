import { and, eq, sql } from 'drizzle-orm';
import { type ActiveConditions, type ActiveFault, CONDITION_LIMITS } from '../../../contract/conditions.ts';
import { ApiError, invalidInput } from '../../../contract/errors.ts';
import { TERMS_GRACE_PERIOD } from '../../../domain/admission.ts';
import { UNDO_LIMIT } from '../../../domain/decide.ts';
import { after, DAY, HOUR } from '../../../domain/time.ts';
import type { Db } from '../../platform/database/database.ts';
import { batches, clientCertificates, packSets, packs } from '../tables.ts';
import { updateSandboxUser } from '../users.ts';
import { activeConditions } from './active.ts';
import { type ConditionScope, changeHolder } from './scope.ts';

export function setFault(scope: ConditionScope, wanted: ActiveFault): Promise<void> {
  const { fault, calls, delayMs, returnCode, reason, notification } = wanted;
  const answer = fault === 'ANSWER' && { returnCode, reason, notification };
  return changeHolder(scope, { fault: calls > 0 ? { fault, calls, delayMs, ...answer } : null });
}

export function agePassword(scope: ConditionScope, stage: 'LAST_DAYS' | 'EXPIRED'): Promise<void> {
  const { user, now } = scope;
  return updateSandboxUser(scope, user, {
    realPasswordExpiresAt: user.realPasswordExpiresAt ?? user.passwordExpiresAt,
    passwordExpiresAt: after(now, stage === 'EXPIRED' ? -DAY : 7 * DAY),
  });
}

export async function ageCertificate({ tx, user, now }: ConditionScope, stage: 'EXPIRED' | 'RENEWABLE'): Promise<void> {
  const expiresAt = after(now, stage === 'EXPIRED' ? -DAY : 30 * DAY);
  const aged = await tx
    .update(clientCertificates)
    .set({ realExpiresAt: sql`coalesce(real_expires_at, expires_at)`, expiresAt })
    .where(and(eq(clientCertificates.userId, user.userId), eq(clientCertificates.replaced, false)))
    .returning();
  if (aged.length === 0) throw new ApiError(409, 'This user has no client certificate yet. Fetch one first.');
}

export function publishTerms(scope: ConditionScope, stage: 'WAITING' | 'OVERDUE'): Promise<void> {
  const { user, now } = scope;
  return updateSandboxUser(scope, user, {
    termsVersion: user.acceptedTermsVersion + 1,
    termsStartedAt: stage === 'OVERDUE' ? after(now, -TERMS_GRACE_PERIOD - DAY) : now,
  });
}

function conditionsIn({ tx, account, user, isOneUser, now }: ConditionScope): Promise<ActiveConditions> {
  return activeConditions(tx, account.id, isOneUser ? user.userId : undefined, now);
}

/** Conditions cannot change the packs of a baseline or a practice run, because that could produce a step's expected answer. */
async function assertStandard(tx: Db, setId: string | undefined, field: string, what: string): Promise<void> {
  const [set] = setId ? await tx.select().from(packSets).where(eq(packSets.id, setId)) : [];
  if (set?.stage !== 'READY') throw invalidInput({ [field]: `None of your sets holds this ${what}.` });
  if (set.kind !== 'STANDARD')
    throw invalidInput({ [field]: `This ${what} belongs to a baseline or a practice run. Use one of a standard set.` });
}

export async function movePastUndoLimit(scope: ConditionScope, serialNumber: string): Promise<void> {
  const { tx, account, user, now } = scope;
  const isThisPack = and(eq(packs.accountId, account.id), eq(packs.serialNumber, serialNumber));
  const [pack] = await tx.select().from(packs).where(isThisPack);
  await assertStandard(tx, pack?.setId, 'serialNumber', 'pack');
  const change = pack?.decommissioning;
  if (!change) throw invalidInput({ serialNumber: 'This pack has no change that could be undone. Dispense it first.' });
  if (scope.isOneUser && change.userId !== user.userId)
    throw invalidInput({ serialNumber: `The last change of this pack was not made by the user ${user.userId}.` });
  const agedSerials = [...new Set([...(await conditionsIn(scope)).agedPacks, serialNumber])];
  if (agedSerials.length > CONDITION_LIMITS.agedPacks)
    throw new ApiError(
      409,
      `At most ${CONDITION_LIMITS.agedPacks} packs can be moved past the undo limit at once. End that condition first.`,
    );
  const at = after(now, -UNDO_LIMIT - HOUR).toISOString();
  await tx
    .update(packs)
    .set({ decommissioning: { ...change, at, realAt: change.realAt ?? change.at } })
    .where(isThisPack);
  await changeHolder(scope, { agedSerials });
}

async function recallForUser(scope: ConditionScope, batchId: string): Promise<void> {
  const recalledBatches = [...new Set([...(await conditionsIn(scope)).recalledBatches, batchId])];
  if (recalledBatches.length > CONDITION_LIMITS.recallsOfUser)
    throw new ApiError(
      409,
      `At most ${CONDITION_LIMITS.recallsOfUser} batches can be recalled for one user. End that condition first.`,
    );
  await updateSandboxUser(scope, scope.user, { recalledBatches });
}

export async function recallBatch(scope: ConditionScope, batchId: string): Promise<void> {
  const { tx, account } = scope;
  const isThisBatch = and(eq(batches.accountId, account.id), eq(batches.batchId, batchId));
  const [batch] = await tx.select().from(batches).where(isThisBatch);
  await assertStandard(tx, batch?.setId, 'batchId', 'batch');
  if (!batch) return;
  if (batch.recalled && !batch.recalledOnRequest) throw invalidInput({ batchId: 'This batch was issued as recalled.' });
  if (scope.isOneUser) return recallForUser(scope, batchId);
  await tx
    .update(batches)
    .set({ recalled: true, recalledOnRequest: true })
    .where(and(isThisBatch, eq(batches.setId, batch.setId)));
}
