import { eq } from 'drizzle-orm';
import { type Registration, TERMS_CHANGED } from '../../../contract/application.ts';
import { type CompanyDetails, companyDetails } from '../../../contract/company.ts';
import { ApiError } from '../../../contract/errors.ts';
import { normalisePhone } from '../../../contract/phone.ts';
import { only } from '../../platform/database/database.ts';
import type { Transaction } from '../../platform/transact.ts';
import { openAccount } from '../../sandbox/account.ts';
import { currentLegalText } from '../site/legal-texts.ts';
import type { Account, User } from './account.ts';
import { suppliers, users } from './tables.ts';

export function accountExists(): ApiError {
  return new ApiError(409, 'User already exists', { reason: 'account_existed' });
}

function companyOf(form: Registration): Pick<Account['supplier'], 'companyName' | 'details'> {
  const phone = normalisePhone(form.phone, form.address.country);
  return { companyName: form.companyName, details: companyDetails.parse({ ...form, phone }) };
}

type Person = Pick<User, 'salutation' | 'firstName' | 'lastName' | 'newsletter' | 'termsVersion' | 'termsAcceptedAt'>;

async function personOf({ tx, now }: Transaction, form: Registration): Promise<Person> {
  const { salutation, firstName, lastName, activateNewsletter: newsletter } = form;
  const { version: termsVersion } = await currentLegalText(tx, 'terms');
  if ((form.termsVersion ?? termsVersion) !== termsVersion)
    throw new ApiError(409, TERMS_CHANGED, { fields: { termsAccepted: TERMS_CHANGED } });
  return { salutation, firstName, lastName, newsletter, termsVersion, termsAcceptedAt: now };
}

export async function createAccount(
  transaction: Transaction,
  form: Registration,
  passwordHash: string,
): Promise<Account> {
  const { tx, now } = transaction;
  const supplier = only(
    await tx
      .insert(suppliers)
      .values({ ...companyOf(form), createdAt: now })
      .returning(),
  );
  const values = {
    ...(await personOf(transaction, form)),
    supplierId: supplier.id,
    email: form.email,
    passwordHash,
    createdAt: now,
  };
  // If the same address is registered several times at once, the unique index accepts only one insert.
  const [user] = await tx.insert(users).values(values).onConflictDoNothing().returning();
  if (!user) throw accountExists();
  await openAccount(transaction, supplier.id);
  return { user, supplier };
}

export async function replaceAccountDetails(
  transaction: Transaction,
  { user, supplier }: Account,
  form: Registration,
): Promise<void> {
  await transaction.tx.update(suppliers).set(companyOf(form)).where(eq(suppliers.id, supplier.id));
  await updateUser(transaction, user, await personOf(transaction, form));
}

export async function updateCompanyDetails(
  { tx }: Transaction,
  { supplier }: Account,
  changes: Partial<CompanyDetails>,
): Promise<void> {
  const given = Object.fromEntries(Object.entries(changes).filter(([, value]) => value !== undefined));
  await tx
    .update(suppliers)
    .set({ details: { ...supplier.details, ...given } })
    .where(eq(suppliers.id, supplier.id));
}

export async function updateUser(
  { tx, publish }: Transaction,
  user: Pick<User, 'id' | 'supplierId'>,
  changes: Partial<User>,
): Promise<void> {
  await tx.update(users).set(changes).where(eq(users.id, user.id));
  publish(user.supplierId, 'profile');
}
