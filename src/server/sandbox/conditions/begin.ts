import { and, eq, sql } from 'drizzle-orm';
import { type ActiveFault, CONDITION_LIMITS } from '../../../contract/conditions.ts';
import { ApiError, found, invalidInput } from '../../../contract/errors.ts';
import { TERMS_GRACE_PERIOD } from '../../../domain/admission.ts';
import { UNDO_LIMIT } from '../../../domain/decide.ts';
import { after, DAY, HOUR } from '../../../domain/time.ts';
import type { Db } from '../../platform/database/database.ts';
import type { Transaction } from '../../platform/transact.ts';
import { lockAccount, type SandboxAccount } from '../account.ts';
import { batches, clientCertificates, packSets, packs, sandboxAccounts } from '../tables.ts';
import { requireSandboxUser, type SandboxUser, updateSandboxUser } from '../users.ts';
import { isAged, isCurrentCertificate } from './active.ts';

/** A transaction that holds the account's lock. */
export interface AccountTransaction extends Transaction {
  account: SandboxAccount;
  user: SandboxUser;
}

export async function lockForConditions(transaction: Transaction, accountId: string): Promise<AccountTransaction> {
  const account = found(await lockAccount(transaction.tx, accountId), 'Account');
  const user = await requireSandboxUser(transaction.tx, accountId);
  transaction.publish(accountId, 'profile', 'log');
  return { ...transaction, account, user };
}

export async function changeAccount(
  { tx, account }: AccountTransaction,
  changes: Partial<SandboxAccount>,
): Promise<void> {
  await tx.update(sandboxAccounts).set(changes).where(eq(sandboxAccounts.id, account.id));
}

export function setFault(locked: AccountTransaction, fault: ActiveFault): Promise<void> {
  return changeAccount(locked, { fault: fault.calls > 0 ? fault : null });
}

export function expirePassword(locked: AccountTransaction, stage: 'LAST_DAYS' | 'EXPIRED'): Promise<void> {
  const { user, now } = locked;
  return updateSandboxUser(locked, user, {
    realPasswordExpiresAt: user.realPasswordExpiresAt ?? user.passwordExpiresAt,
    passwordExpiresAt: after(now, stage === 'EXPIRED' ? -DAY : 7 * DAY),
  });
}

export async function expireCertificate({ tx, user, now }: AccountTransaction): Promise<void> {
  const expired = await tx
    .update(clientCertificates)
    .set({ realExpiresAt: sql`coalesce(real_expires_at, expires_at)`, expiresAt: after(now, -DAY) })
    .where(isCurrentCertificate(user.userId))
    .returning();
  if (expired.length === 0) throw new ApiError(409, 'There is no client certificate to expire. Fetch one first.');
}

export function publishTerms(locked: AccountTransaction, stage: 'WAITING' | 'OVERDUE'): Promise<void> {
  const { user, now } = locked;
  return changeAccount(locked, {
    termsVersion: user.acceptedTermsVersion + 1,
    termsStartedAt: stage === 'OVERDUE' ? after(now, -TERMS_GRACE_PERIOD - DAY) : now,
  });
}

/** Conditions cannot change the packs of a baseline or a practice run, because that could produce a step's expected answer. */
async function assertStandard(tx: Db, setId: string | undefined, field: string, what: string): Promise<void> {
  const [set] = setId ? await tx.select().from(packSets).where(eq(packSets.id, setId)) : [];
  if (set?.stage !== 'READY') throw invalidInput({ [field]: `None of your sets holds this ${what}.` });
  if (set.kind !== 'STANDARD')
    throw invalidInput({ [field]: `This ${what} belongs to a baseline or a practice run. Use one of a standard set.` });
}

export async function movePastUndoLimit(locked: AccountTransaction, serialNumber: string): Promise<void> {
  const { tx, account, now } = locked;
  const isThisPack = and(eq(packs.accountId, account.id), eq(packs.serialNumber, serialNumber));
  const [pack] = await tx.select().from(packs).where(isThisPack);
  await assertStandard(tx, pack?.setId, 'serialNumber', 'pack');
  const change = pack?.decommissioning;
  if (!change) throw invalidInput({ serialNumber: 'This pack has no change that could be undone. Dispense it first.' });
  const aged = await tx.select().from(packs).where(isAged(account));
  const agedSerials = [...new Set([...aged.map((other) => other.serialNumber), serialNumber])];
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
  await changeAccount(locked, { agedSerials });
}

export async function recallBatch({ tx, account }: AccountTransaction, batchId: string): Promise<void> {
  const isThisBatch = and(eq(batches.accountId, account.id), eq(batches.batchId, batchId));
  const [batch] = await tx.select().from(batches).where(isThisBatch);
  await assertStandard(tx, batch?.setId, 'batchId', 'batch');
  if (!batch || batch.recalledOnRequest) return;
  if (batch.recalled) throw invalidInput({ batchId: 'This batch was issued as recalled.' });
  await tx
    .update(batches)
    .set({ recalled: true, recalledOnRequest: true })
    .where(and(isThisBatch, eq(batches.setId, batch.setId)));
}
