import { eq } from 'drizzle-orm';
import type { Db } from '../../platform/database/database.ts';
import type { Account, User } from './account.ts';
import { suppliers, users } from './tables.ts';

/**
 * Locks the supplier's row, so that deactivation and deletion run one at a time.
 * Returns undefined for a closed account.
 */
export async function lockSupplier(tx: Db, supplierId: string): Promise<Account | undefined> {
  const [supplier] = await tx.select().from(suppliers).where(eq(suppliers.id, supplierId)).for('no key update');
  const [user] = await tx.select().from(users).where(eq(users.supplierId, supplierId)).for('no key update');
  return supplier && user && { supplier, user };
}

/** Every change that grants or ends a user's access takes this lock first. Returns undefined for a closed account. */
export async function lockUser(tx: Db, userId: string): Promise<User | undefined> {
  const [user] = await tx.select().from(users).where(eq(users.id, userId)).for('no key update');
  return user;
}
