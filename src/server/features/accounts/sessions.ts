import { randomUUID } from 'node:crypto';
import { and, eq, isNull, ne, not } from 'drizzle-orm';
import type { Db } from '../../platform/database/database.ts';
import { deleteInBatches } from '../../platform/database/delete-in-batches.ts';
import type { SupplierCaller } from '../../platform/http/endpoint.ts';
import type { Platform } from '../../platform/platform.ts';
import { newToken, sha256 } from '../../platform/secrets.ts';
import type { Transaction } from '../../platform/transact.ts';
import { isAlive, isWorthTouching } from './session-life.ts';
import { sessions, suppliers, users } from './tables.ts';

/** With `signInId` the tokens join that sign-in, and end with it. */
export async function issueTokens(
  { tx, now }: Transaction,
  userId: string,
  country: string,
  signInId: string = randomUUID(),
): Promise<{ token: string; downloadToken: string }> {
  const [earlier] = await tx
    .select()
    .from(sessions)
    .where(and(eq(sessions.userId, userId), eq(sessions.signInId, signInId)))
    .limit(1);
  const { token, tokenHash } = newToken();
  const { token: downloadToken, tokenHash: downloadTokenHash } = newToken();
  const signedInAt = earlier?.signedInAt ?? now;
  await tx
    .insert(sessions)
    .values({ tokenHash, downloadTokenHash, signInId, userId, country, signedInAt, lastUsedAt: now });
  return { token, downloadToken };
}

/** `peek` looks without counting as activity. */
export async function findSignedInUser(
  { db, clock }: Platform,
  token: string,
  use: 'call' | 'download' | 'peek',
): Promise<SupplierCaller | undefined> {
  const now = clock();
  const column = use === 'download' ? sessions.downloadTokenHash : sessions.tokenHash;
  const [row] = await db
    .select({ session: sessions, email: users.email, supplierId: users.supplierId })
    .from(sessions)
    .innerJoin(users, eq(users.id, sessions.userId))
    .innerJoin(suppliers, eq(suppliers.id, users.supplierId))
    .where(and(eq(column, sha256(token)), isAlive(sessions, now), isNull(suppliers.deactivatedAt)));
  if (!row) return undefined;
  const { tokenHash, userId, country, signInId, lastUsedAt } = row.session;
  if (use === 'call' && isWorthTouching(lastUsedAt, now))
    await db.update(sessions).set({ lastUsedAt: now }).where(eq(sessions.tokenHash, tokenHash));
  return { userId, supplierId: row.supplierId, email: row.email, country, signInId };
}

export async function endSignIn(tx: Db, { userId, signInId }: SupplierCaller): Promise<void> {
  await tx.delete(sessions).where(and(eq(sessions.userId, userId), eq(sessions.signInId, signInId)));
}

export async function endSignIns(tx: Db, userId: string, sparedSignInId?: string): Promise<void> {
  await tx
    .delete(sessions)
    .where(and(eq(sessions.userId, userId), sparedSignInId ? ne(sessions.signInId, sparedSignInId) : undefined));
}

export function sweepSessions({ db, clock }: Platform, stopping: AbortSignal): Promise<void> {
  return deleteInBatches(db, sessions, not(isAlive(sessions, clock())), stopping);
}
