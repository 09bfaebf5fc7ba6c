import { and, desc, eq, inArray, isNull } from 'drizzle-orm';
import { fullName } from '../../../contract/company.ts';
import { ApiError } from '../../../contract/errors.ts';
import { newToken, sha256 } from '../../platform/crypto/secrets.ts';
import { type Db, only } from '../../platform/database/database.ts';
import type { SupplierCaller } from '../../platform/http/endpoint.ts';
import type { Platform } from '../../platform/platform.ts';
import type { Transaction } from '../../platform/transact.ts';
import { lockOwnCompany } from './lock-company.ts';
import { type Actor, recordActivity } from './record-activity.ts';
import { shouldUpdateLastUsed } from './session-expiry.ts';
import { lockSignIn } from './sessions.ts';
import { apiTokens, suppliers, users } from './tables.ts';

const MAX_TOKENS = 50;

export async function findApiTokenOwner({ db, clock }: Platform, secret: string): Promise<SupplierCaller | undefined> {
  const [row] = await db
    .select({ token: apiTokens, email: users.email, role: users.role, supplierId: users.supplierId })
    .from(apiTokens)
    .innerJoin(users, eq(users.id, apiTokens.userId))
    .innerJoin(suppliers, eq(suppliers.id, users.supplierId))
    .where(and(eq(apiTokens.tokenHash, sha256(secret)), isNull(suppliers.deactivatedAt)));
  if (!row) return undefined;
  const { id, userId, country, lastUsedAt } = row.token;
  if (!lastUsedAt || shouldUpdateLastUsed(lastUsedAt, clock()))
    await db.update(apiTokens).set({ lastUsedAt: clock() }).where(eq(apiTokens.id, id));
  return {
    userId,
    supplierId: row.supplierId,
    email: row.email,
    role: row.role,
    country,
    signInId: id,
    isApiToken: true,
  };
}

type ApiToken = typeof apiTokens.$inferSelect;

export async function listApiTokens(db: Db, supplierId: string): Promise<(ApiToken & { createdBy: string })[]> {
  const rows = await db
    .select({ token: apiTokens, firstName: users.firstName, lastName: users.lastName })
    .from(apiTokens)
    .innerJoin(users, eq(users.id, apiTokens.userId))
    .where(eq(users.supplierId, supplierId))
    .orderBy(desc(apiTokens.createdAt));
  return rows.map(({ token, ...maker }) => ({ ...token, createdBy: fullName(maker) }));
}

export function countApiTokens(db: Db, userId: string): Promise<number> {
  return db.$count(apiTokens, eq(apiTokens.userId, userId));
}

export function createApiToken(
  { transact }: Platform,
  caller: SupplierCaller,
  name: string,
): Promise<{ id: string; token: string }> {
  const { userId, supplierId, country } = caller;
  return transact(async (transaction) => {
    const { tx, now, publish } = transaction;
    await lockOwnCompany(tx, caller, 'test');
    await lockSignIn(tx, caller);
    if ((await countApiTokens(tx, userId)) >= MAX_TOKENS)
      throw new ApiError(409, `You have ${MAX_TOKENS} API tokens. Revoke one first.`);
    const { token, tokenHash } = newToken();
    const { id } = only(
      await tx.insert(apiTokens).values({ userId, name, country, tokenHash, createdAt: now }).returning(),
    );
    recordActivity(transaction, caller, 'api-token.created', { id, name });
    publish(supplierId, 'profile');
    return { id, token };
  });
}

/** Revokes one token of the actor's company, or all that one person made. Returns the number of revoked tokens. */
export async function revokeApiTokens(
  transaction: Transaction,
  actor: Actor,
  which: { id: string } | { userId: string },
): Promise<number> {
  const { tx, publish } = transaction;
  const colleagues = tx.select({ id: users.id }).from(users).where(eq(users.supplierId, actor.supplierId));
  const matches = 'id' in which ? eq(apiTokens.id, which.id) : eq(apiTokens.userId, which.userId);
  const revoked = await tx
    .delete(apiTokens)
    .where(and(inArray(apiTokens.userId, colleagues), matches))
    .returning();
  for (const { id, name } of revoked) recordActivity(transaction, actor, 'api-token.revoked', { id, name });
  publish(actor.supplierId, 'profile');
  return revoked.length;
}
