import { and, eq, isNull, lt, type SQL, sql } from 'drizzle-orm';
import type { Db } from '../../platform/database/database.ts';
import { auditTrail } from '../../platform/tables.ts';
import type { User } from './account.ts';
import { mailedLinks, suppliers, users } from './tables.ts';

/** Only the person who registers a company is ever unconfirmed, because an invitation's link proves the address. */
export async function findUnconfirmed(db: Db, createdBefore: Date): Promise<string[]> {
  const rows = await db
    .select({ supplierId: users.supplierId })
    .from(users)
    .where(and(isNull(users.confirmedAt), lt(users.createdAt, createdBefore)));
  return rows.map(({ supplierId }) => supplierId);
}

/**
 * Matches the person's changes of address in an audit trail that is named `change`. An entry without a `userId` is
 * from a time when the company had only its first person.
 */
export function isAddressChangeOf({ id, supplierId, createdAt }: User): SQL {
  return sql`(change.action = 'email.changed' and change.subject = ${supplierId}
    and coalesce(change.details ->> 'userId' = ${id}, change.at >= ${createdAt.toISOString()}))`;
}

/** Returns the user's current and earlier addresses. */
export async function usedAddressesOf(db: Db, user: User): Promise<string[]> {
  const former = await db
    .select({ address: sql<string>`change.details ->> 'from'` })
    .from(sql`${auditTrail} as change`)
    .where(isAddressChangeOf(user));
  return [user.email, ...former.map(({ address }) => address)];
}

/** Also returns new addresses that are not confirmed yet. */
export async function addressesOf(db: Db, user: User): Promise<string[]> {
  const wanted = await db
    .select({ address: mailedLinks.sentTo })
    .from(mailedLinks)
    .where(eq(mailedLinks.userId, user.id));
  return [...new Set([...(await usedAddressesOf(db, user)), ...wanted.map(({ address }) => address)])];
}

/** Also deletes the user's sign-ins, API tokens and links. The address can then be registered again. */
export async function removeUser(tx: Db, { id }: User): Promise<void> {
  await tx.delete(users).where(eq(users.id, id));
}

/** This is the last step of a deletion. The large data that refers to the row must already be deleted. */
export async function removeSupplier(db: Db, supplierId: string): Promise<void> {
  await db.delete(suppliers).where(eq(suppliers.id, supplierId));
}
