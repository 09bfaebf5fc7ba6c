import { and, eq, isNull, lt, sql } from 'drizzle-orm';
import type { Db } from '../../platform/database/database.ts';
import { auditTrail } from '../../platform/tables.ts';
import type { User } from './account.ts';
import { mailedLinks, suppliers, users } from './tables.ts';

export async function findUnconfirmed(db: Db, createdBefore: Date): Promise<string[]> {
  const rows = await db
    .select({ supplierId: users.supplierId })
    .from(users)
    .where(and(isNull(users.confirmedAt), lt(users.createdAt, createdBefore)));
  return rows.map(({ supplierId }) => supplierId);
}

/** Returns the user's current address, earlier addresses, and new addresses that are not confirmed yet. */
export async function addressesOf(db: Db, { id, supplierId, email }: User): Promise<string[]> {
  const former = await db
    .select({ address: sql<string>`${auditTrail.details} ->> 'from'` })
    .from(auditTrail)
    .where(and(eq(auditTrail.subject, supplierId), eq(auditTrail.action, 'email.changed')));
  const wanted = await db.select({ address: mailedLinks.sentTo }).from(mailedLinks).where(eq(mailedLinks.userId, id));
  return [...new Set([email, ...[...former, ...wanted].map(({ address }) => address)])];
}

/** Also deletes the user's sign-ins, API tokens and links. The address can then be registered again. */
export async function removeUser(tx: Db, { id }: User): Promise<void> {
  await tx.delete(users).where(eq(users.id, id));
}

/** This is the last step of a deletion. The large data that refers to the row must already be deleted. */
export async function removeSupplier(db: Db, supplierId: string): Promise<void> {
  await db.delete(suppliers).where(eq(suppliers.id, supplierId));
}
