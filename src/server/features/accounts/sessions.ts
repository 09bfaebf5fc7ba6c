import { and, desc, eq, isNull, ne, not, type SQL, sql } from 'drizzle-orm';
import type { SignIn as ListedSignIn } from '../../../contract/sign-ins.ts';
import { newToken, sha256 } from '../../platform/crypto/secrets.ts';
import type { Db } from '../../platform/database/database.ts';
import { deleteInBatches } from '../../platform/database/delete-in-batches.ts';
import { selectRepeated } from '../../platform/database/repeated.ts';
import type { SupplierCaller } from '../../platform/http/endpoint.ts';
import type { Platform } from '../../platform/platform.ts';
import type { Transaction } from '../../platform/transact.ts';
import { lockUser, signInHasEnded } from './lock-company.ts';
import { isUnexpired, shouldUpdateLastUsed } from './session-expiry.ts';
import { sessions, suppliers, users } from './tables.ts';

export interface SignIn {
  signInId: string;
  signedInAt: Date;
}

/** The sign-in may end while a request is running. Such a request must not grant any access, so this throws. */
export async function lockSignIn(tx: Db, { userId, signInId }: SupplierCaller): Promise<SignIn> {
  await lockUser(tx, userId);
  const [session] = await tx
    .select({ signInId: sessions.signInId, signedInAt: sessions.signedInAt })
    .from(sessions)
    .where(and(eq(sessions.userId, userId), eq(sessions.signInId, signInId)))
    .limit(1);
  if (!session) throw signInHasEnded();
  return session;
}

/** The tokens expire when their sign-in ends. */
export async function issueTokens(
  { tx, now }: Transaction,
  userId: string,
  country: string,
  signIn: SignIn,
): Promise<{ token: string; downloadToken: string }> {
  const { token, tokenHash } = newToken();
  const { token: downloadToken, tokenHash: downloadTokenHash } = newToken();
  await tx.insert(sessions).values({ ...signIn, tokenHash, downloadTokenHash, userId, country, lastUsedAt: now });
  return { token, downloadToken };
}

async function findUser(
  { db, clock }: Platform,
  matches: SQL | undefined,
  isActivity: boolean,
): Promise<SupplierCaller | undefined> {
  const now = clock();
  const query = db
    .select({ session: sessions, email: users.email, role: users.role, supplierId: users.supplierId })
    .from(sessions)
    .innerJoin(users, eq(users.id, sessions.userId))
    .innerJoin(suppliers, eq(suppliers.id, users.supplierId))
    .where(and(matches, isUnexpired(sessions, now), isNull(suppliers.deactivatedAt)));
  const [row] = await selectRepeated(query);
  if (!row) return undefined;
  const { tokenHash, userId, country, signInId, lastUsedAt } = row.session;
  if (isActivity && shouldUpdateLastUsed(lastUsedAt, now))
    await db.update(sessions).set({ lastUsedAt: now }).where(eq(sessions.tokenHash, tokenHash));
  return { userId, supplierId: row.supplierId, email: row.email, role: row.role, country, signInId };
}

/** With `peek`, the look-up does not count as activity, so it does not extend the sign-in. */
export function findSignedInUser(
  platform: Platform,
  token: string,
  use: 'call' | 'download' | 'peek',
): Promise<SupplierCaller | undefined> {
  const column = use === 'download' ? sessions.downloadTokenHash : sessions.tokenHash;
  return findUser(platform, eq(column, sha256(token)), use === 'call');
}

export function findUserOfSignIn(
  platform: Platform,
  { userId, signInId, country }: Pick<SupplierCaller, 'userId' | 'signInId' | 'country'>,
): Promise<SupplierCaller | undefined> {
  const matches = and(eq(sessions.userId, userId), eq(sessions.signInId, signInId), eq(sessions.country, country));
  return findUser(platform, matches, false);
}

export async function listSignIns({ db, clock }: Platform, caller: SupplierCaller): Promise<ListedSignIn[]> {
  const { signInId, signedInAt, lastUsedAt, userId } = sessions;
  const rows = await db
    .select({ signInId, signedInAt, lastUsedAt: sql`max(${lastUsedAt})`.mapWith(lastUsedAt) })
    .from(sessions)
    .where(and(eq(userId, caller.userId), isUnexpired(sessions, clock())))
    .groupBy(signInId, signedInAt)
    .orderBy(desc(signedInAt));
  return rows.map((row) => ({ ...row, current: row.signInId === caller.signInId }));
}

export async function endSignIn(tx: Db, { userId, signInId }: SupplierCaller): Promise<void> {
  await lockUser(tx, userId);
  await tx.delete(sessions).where(and(eq(sessions.userId, userId), eq(sessions.signInId, signInId)));
}

export async function endSignIns(tx: Db, userId: string, keptSignInId?: string): Promise<void> {
  await lockUser(tx, userId);
  await tx
    .delete(sessions)
    .where(and(eq(sessions.userId, userId), keptSignInId ? ne(sessions.signInId, keptSignInId) : undefined));
}

export function sweepSessions({ db, clock }: Platform, stopping: AbortSignal): Promise<void> {
  return deleteInBatches(db, sessions, not(isUnexpired(sessions, clock())), stopping);
}
