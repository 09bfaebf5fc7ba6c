import { and, eq, type SQL } from 'drizzle-orm';
import type { Applicant } from '../../../contract/company.ts';
import { found } from '../../../contract/errors.ts';
import type { Db } from '../../platform/database/database.ts';
import { suppliers, users } from './tables.ts';

export type User = typeof users.$inferSelect;

export interface Account {
  user: User;
  supplier: typeof suppliers.$inferSelect;
}

function findAccounts(db: Db, ...conditions: SQL[]): Promise<Account[]> {
  return db
    .select({ user: users, supplier: suppliers })
    .from(users)
    .innerJoin(suppliers, eq(suppliers.id, users.supplierId))
    .where(and(...conditions));
}

export async function accountByEmail(db: Db, email: string): Promise<Account | undefined> {
  return (await findAccounts(db, eq(users.email, email)))[0];
}

export async function accountOfUser(db: Db, userId: string): Promise<Account> {
  return found((await findAccounts(db, eq(users.id, userId)))[0], 'Supplier');
}

export async function accountOfSupplier(db: Db, supplierId: string): Promise<Account> {
  return found((await findAccounts(db, eq(users.supplierId, supplierId)))[0], 'Supplier');
}

export function toApplicant({ user, supplier }: Account): Applicant {
  const { email, salutation, firstName, lastName } = user;
  return { ...supplier.details, companyName: supplier.companyName, email, salutation, firstName, lastName };
}
