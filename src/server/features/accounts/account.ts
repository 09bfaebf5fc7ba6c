import { and, asc, eq, type SQL } from 'drizzle-orm';
import type { Applicant, Person } from '../../../contract/company.ts';
import { found } from '../../../contract/errors.ts';
import type { Db } from '../../platform/database/database.ts';
import { suppliers, users } from './tables.ts';

export type User = typeof users.$inferSelect;
export type Supplier = typeof suppliers.$inferSelect;

/** One person, with its company. */
export interface Account {
  user: User;
  supplier: Supplier;
}

/** Joins each supplier to one person. */
export const IS_CONTACT = and(eq(users.supplierId, suppliers.id), eq(users.isContact, true));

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
  return found((await findAccounts(db, eq(users.id, userId)))[0], 'Person');
}

export async function accountOfContact(db: Db, supplierId: string): Promise<Account> {
  return found((await findAccounts(db, eq(users.supplierId, supplierId), eq(users.isContact, true)))[0], 'Supplier');
}

/** In the order in which they joined. */
export function peopleOf(db: Db, supplierId: string) {
  return db.select().from(users).where(eq(users.supplierId, supplierId)).orderBy(asc(users.createdAt), asc(users.id));
}

export const ownersAmong = (people: User[]): User[] => people.filter(({ role }) => role === 'OWNER');

export function toPerson({ email, salutation, firstName, lastName }: User): Person {
  return { email, salutation: salutation ?? undefined, firstName, lastName };
}

export function toApplicant({ user, supplier }: Account): Applicant {
  return { ...supplier.details, companyName: supplier.companyName, ...toPerson(user) };
}
