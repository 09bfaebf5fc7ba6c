import { and, desc, eq, isNull } from 'drizzle-orm';
import { ApiError } from '../../../contract/errors.ts';
import { newToken, sha256 } from '../../platform/crypto/secrets.ts';
import { type Db, only } from '../../platform/database/database.ts';
import type { SupplierCaller } from '../../platform/http/endpoint.ts';
import type { Platform } from '../../platform/platform.ts';
import type { Transaction } from '../../platform/transact.ts';
import type { User } from './account.ts';
import { shouldUpdateLastUsed } from './session-expiry.ts';
import { lockSignIn } from './sessions.ts';
import { apiTokens, suppliers, users } from './tables.ts';

const MAX_TOKENS = 50;

export async function findApiTokenOwner({ db, clock }: Platform, secret: string): Promise<SupplierCaller | undefined> {
  const [row] = await db
    .select({ token: apiTokens, email: users.email, supplierId: users.supplierId })
    .from(apiTokens)
    .innerJoin(users, eq(users.id, apiTokens.userId))
    .innerJoin(suppliers, eq(suppliers.id, users.supplierId))
    .where(and(eq(apiTokens.tokenHash, sha256(secret)), isNull(suppliers.deactivatedAt)));
  if (!row) return undefined;
  const { id, userId, country, lastUsedAt } = row.token;
  if (!lastUsedAt || shouldUpdateLastUsed(lastUsedAt, clock()))
    await db.update(apiTokens).set({ lastUsedAt: clock() }).where(eq(apiTokens.id, id));
  return { userId, supplierId: row.supplierId, email: row.email, country, signInId: id, isApiToken: true };
}

export function listApiTokens(db: Db, userId: string): Promise<(typeof apiTokens.$inferSelect)[]> {
  return db.select().from(apiTokens).where(eq(apiTokens.userId, userId)).orderBy(desc(apiTokens.createdAt));
}

export function countApiTokens(db: Db, userId: string): Promise<number> {
  return db.$count(apiTokens, eq(apiTokens.userId, userId));
}

export function createApiToken(
  { transact }: Platform,
  caller: SupplierCaller,
  name: string,
): Promise<{ id: string; token: string }> {
  const { userId, supplierId, email, country } = caller;
  return transact(async ({ tx, now, audit, publish }) => {
    await lockSignIn(tx, caller);
    if ((await countApiTokens(tx, userId)) >= MAX_TOKENS)
      throw new ApiError(409, `You have ${MAX_TOKENS} API tokens. Revoke one first.`);
    const { token, tokenHash } = newToken();
    const { id } = only(
      await tx.insert(apiTokens).values({ userId, name, country, tokenHash, createdAt: now }).returning(),
    );
    audit(email, 'api-token.created', supplierId, { id });
    publish(supplierId, 'profile');
    return { id, token };
  });
}

/** Revokes all of the user's tokens, or only `tokenId`. Returns the number of revoked tokens. */
export async function revokeApiTokens(
  { tx, audit, publish }: Transaction,
  user: Pick<User, 'id' | 'supplierId' | 'email'>,
  tokenId?: string,
): Promise<number> {
  const revoked = await tx
    .delete(apiTokens)
    .where(and(eq(apiTokens.userId, user.id), tokenId === undefined ? undefined : eq(apiTokens.id, tokenId)))
    .returning();
  for (const { id } of revoked) audit(user.email, 'api-token.revoked', user.supplierId, { id });
  publish(user.supplierId, 'profile');
  return revoked.length;
}
