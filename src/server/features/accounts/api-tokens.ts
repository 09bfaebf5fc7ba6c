import { and, desc, eq, isNull } from 'drizzle-orm';
import { apiTokenRoutes } from '../../../contract/api-tokens.ts';
import { ApiError, found } from '../../../contract/errors.ts';
import { only } from '../../platform/database/database.ts';
import { type Endpoint, endpoint, type SupplierCaller } from '../../platform/http/endpoint.ts';
import type { Platform } from '../../platform/platform.ts';
import { newToken, sha256 } from '../../platform/secrets.ts';
import { isWorthTouching } from './session-life.ts';
import { apiTokens, suppliers, users } from './tables.ts';

const MOST_TOKENS = 50;

export async function findApiTokenOwner({ db, clock }: Platform, secret: string): Promise<SupplierCaller | undefined> {
  const [row] = await db
    .select({ token: apiTokens, email: users.email, supplierId: users.supplierId })
    .from(apiTokens)
    .innerJoin(users, eq(users.id, apiTokens.userId))
    .innerJoin(suppliers, eq(suppliers.id, users.supplierId))
    .where(and(eq(apiTokens.tokenHash, sha256(secret)), isNull(suppliers.deactivatedAt)));
  if (!row) return undefined;
  const { id, userId, country, lastUsedAt } = row.token;
  if (!lastUsedAt || isWorthTouching(lastUsedAt, clock()))
    await db.update(apiTokens).set({ lastUsedAt: clock() }).where(eq(apiTokens.id, id));
  return { userId, supplierId: row.supplierId, email: row.email, country, signInId: id };
}

export function apiTokenEndpoints({ db, transact }: Platform): Endpoint[] {
  return [
    endpoint(apiTokenRoutes.list, ({ caller }) =>
      db.select().from(apiTokens).where(eq(apiTokens.userId, caller.userId)).orderBy(desc(apiTokens.createdAt)),
    ),
    endpoint(apiTokenRoutes.create, ({ caller: { userId, supplierId, email, country }, body: { name } }) =>
      transact(async ({ tx, now, audit, publish }) => {
        if ((await tx.$count(apiTokens, eq(apiTokens.userId, userId))) >= MOST_TOKENS)
          throw new ApiError(409, `You have ${MOST_TOKENS} API tokens. Revoke one first.`);
        const { token, tokenHash } = newToken();
        const { id } = only(
          await tx.insert(apiTokens).values({ userId, name, country, tokenHash, createdAt: now }).returning(),
        );
        audit(email, 'api-token.created', supplierId, { id });
        publish(supplierId, 'profile');
        return { id, token };
      }),
    ),
    endpoint(apiTokenRoutes.revoke, ({ caller, params: { id } }) =>
      transact(async ({ tx, audit, publish }) => {
        const [revoked] = await tx
          .delete(apiTokens)
          .where(and(eq(apiTokens.id, id), eq(apiTokens.userId, caller.userId)))
          .returning();
        found(revoked, 'API token');
        audit(caller.email, 'api-token.revoked', caller.supplierId, { id });
        publish(caller.supplierId, 'profile');
      }),
    ),
  ];
}
