import { eq } from 'drizzle-orm';
import { ApiError } from '../../../contract/errors.ts';
import { may, type Permission } from '../../../contract/roles.ts';
import type { Db } from '../../platform/database/database.ts';
import { roleTooLow } from '../../platform/http/access.ts';
import type { SupplierCaller } from '../../platform/http/endpoint.ts';
import { peopleOf, type Supplier, type User } from './account.ts';
import { suppliers, users } from './tables.ts';

export interface Company {
  supplier: Supplier;
  people: User[];
  contact: User;
}

export const signInHasEnded = (): ApiError => new ApiError(401, 'Your sign-in has ended. Please sign in.');

/**
 * Locks the supplier's row and then its people, so that changes to the company and its team run one at a time.
 * Returns undefined for a deleted company.
 */
export async function lockCompany(tx: Db, supplierId: string): Promise<Company | undefined> {
  const [supplier] = await tx.select().from(suppliers).where(eq(suppliers.id, supplierId)).for('no key update');
  const people = await peopleOf(tx, supplierId).for('no key update');
  const contact = people.find(({ isContact }) => isContact);
  return supplier && contact && { supplier, people, contact };
}

/** The caller may have been removed, or have got a lower role, while it waited for the lock. */
export async function lockOwnCompany(
  tx: Db,
  caller: Pick<SupplierCaller, 'supplierId' | 'userId'>,
  permission: Permission,
): Promise<Company & { self: User }> {
  const company = await lockCompany(tx, caller.supplierId);
  const self = company?.people.find(({ id }) => id === caller.userId);
  if (!company || !self) throw signInHasEnded();
  if (!may(self.role, permission)) throw roleTooLow(self.role, permission);
  return { ...company, self };
}

/** Every change that grants or ends a user's access takes this lock first. Returns undefined for a deleted user. */
export async function lockUser(tx: Db, userId: string): Promise<User | undefined> {
  const [user] = await tx.select().from(users).where(eq(users.id, userId)).for('no key update');
  return user;
}
