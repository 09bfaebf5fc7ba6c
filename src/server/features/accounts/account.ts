import { and, eq, type SQL } from 'drizzle-orm';
import type { Applicant } from '../../../contract/company.ts';
import { ApiError, found, invalidInput } from '../../../contract/errors.ts';
import { SALUTATION_LABELS } from '../../../contract/vocabulary.ts';
import type { Db } from '../../platform/database/database.ts';
import type { SupplierCaller } from '../../platform/http/endpoint.ts';
import { type Block, sendMailJob } from '../../platform/mail/mail.ts';
import type { Platform } from '../../platform/platform.ts';
import type { Transaction } from '../../platform/transact.ts';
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

/** Undefined once the account is closed. Deactivation and deletion take turns on the supplier's row. */
export async function lockSupplier(tx: Db, supplierId: string): Promise<Account | undefined> {
  const [supplier] = await tx.select().from(suppliers).where(eq(suppliers.id, supplierId)).for('no key update');
  const [user] = await tx.select().from(users).where(eq(users.supplierId, supplierId)).for('no key update');
  return supplier && user && { supplier, user };
}

/** Whatever grants or ends a user's access takes turns on this row. Undefined once the account is closed. */
export async function lockUser(tx: Db, userId: string): Promise<User | undefined> {
  const [user] = await tx.select().from(users).where(eq(users.id, userId)).for('no key update');
  return user;
}

export function toApplicant({ user, supplier }: Account): Applicant {
  const { email, salutation, firstName, lastName } = user;
  return { ...supplier.details, companyName: supplier.companyName, email, salutation, firstName, lastName };
}

export function mailUser({ enqueue }: Transaction, user: User, subject: string, blocks: Block[]): void {
  enqueue(sendMailJob, {
    to: user.email,
    subject,
    blocks: [`Dear ${SALUTATION_LABELS[user.salutation]} ${user.lastName},`, ...blocks],
  });
}

export function wrongCredentials(): ApiError {
  return new ApiError(401, 'The e-mail address or the password is wrong.', { reason: 'login_failure' });
}

/** Undefined for a wrong password and an unknown address alike, after the same time. */
export async function accountByPassword(
  { db, throttle }: Platform,
  given: { email: string; password: string },
  ip: string,
): Promise<Account | undefined> {
  const account = await accountByEmail(db, given.email);
  const isRight = await throttle.guess(`user ${given.email}`, account?.user.passwordHash, ip, given.password);
  return isRight ? account : undefined;
}

/** Before a sensitive change. Not a 401, which would sign the caller out. */
export async function confirmOwnPassword(
  platform: Platform,
  { email }: SupplierCaller,
  password: string,
  ip: string,
): Promise<Account> {
  const account = await accountByPassword(platform, { email, password }, ip);
  if (!account) throw invalidInput({ currentPassword: 'This is not your portal password.' });
  return account;
}
