import { eq } from 'drizzle-orm';
import { type Registration, TERMS_CHANGED } from '../../../contract/application.ts';
import { type CompanyDetails, companyDetails } from '../../../contract/company.ts';
import { ApiError } from '../../../contract/errors.ts';
import { normalisePhone } from '../../../contract/phone.ts';
import { only } from '../../platform/database/database.ts';
import type { Transaction } from '../../platform/transact.ts';
import { openAccount } from '../../sandbox/account.ts';
import { currentLegalText } from '../site/legal-texts.ts';
import type { Account, Supplier, User } from './account.ts';
import { suppliers, users } from './tables.ts';

export function accountExists(): ApiError {
  return new ApiError(409, 'User already exists', { reason: 'account_existed' });
}

export function companyOf(form: CompanyDetails & { companyName: string }): Pick<Supplier, 'companyName' | 'details'> {
  const phone = normalisePhone(form.phone, form.address.country);
  return { companyName: form.companyName, details: companyDetails.parse({ ...form, phone }) };
}

type Consent = Pick<User, 'newsletter' | 'termsVersion' | 'termsAcceptedAt'>;
type ConsentForm = Pick<Registration, 'activateNewsletter' | 'termsVersion'>;

export async function consentOf({ tx, now }: Transaction, form: ConsentForm): Promise<Consent> {
  const { version: termsVersion } = await currentLegalText(tx, 'terms');
  if ((form.termsVersion ?? termsVersion) !== termsVersion)
    throw new ApiError(409, TERMS_CHANGED, { fields: { termsAccepted: TERMS_CHANGED } });
  return { newsletter: form.activateNewsletter, termsVersion, termsAcceptedAt: now };
}

/** Returns undefined if the address has an account. Of several requests at once, the unique index accepts only one. */
export async function addUser(
  transaction: Transaction,
  form: ConsentForm & Pick<Registration, 'firstName' | 'lastName'> & { salutation?: User['salutation'] | undefined },
  place: Pick<User, 'supplierId' | 'email' | 'passwordHash' | 'role' | 'isContact' | 'confirmedAt'>,
): Promise<User | undefined> {
  const { tx, now } = transaction;
  const { salutation, firstName, lastName } = form;
  const values = { ...place, salutation, firstName, lastName, ...(await consentOf(transaction, form)), createdAt: now };
  return (await tx.insert(users).values(values).onConflictDoNothing().returning())[0];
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
  const user = await addUser(transaction, form, {
    ...{ supplierId: supplier.id, email: form.email, passwordHash },
    ...{ role: 'OWNER', isContact: true, confirmedAt: null },
  });
  if (!user) throw accountExists();
  await openAccount(transaction, supplier.id);
  return { user, supplier };
}

export async function updateSupplier(
  { tx, publish }: Transaction,
  supplierId: string,
  changes: Partial<Supplier>,
): Promise<void> {
  await tx.update(suppliers).set(changes).where(eq(suppliers.id, supplierId));
  publish(supplierId, 'profile');
}

export async function updateUser(
  { tx, publish }: Transaction,
  user: Pick<User, 'id' | 'supplierId'>,
  changes: Partial<User>,
): Promise<void> {
  await tx.update(users).set(changes).where(eq(users.id, user.id));
  publish(user.supplierId, 'profile');
}
