import { eq } from 'drizzle-orm';
import { type CompanyChanges, wholeCompany } from '../../../contract/application.ts';
import type { Person, Product } from '../../../contract/company.ts';
import { invalidInput } from '../../../contract/errors.ts';
import type { SupplierCaller } from '../../platform/http/endpoint.ts';
import type { Platform } from '../../platform/platform.ts';
import { refuseIfChanged } from '../../platform/revision.ts';
import type { Transaction } from '../../platform/transact.ts';
import { accountOfUser, type Supplier, type User } from '../accounts/account.ts';
import { confirmEmailChange } from '../accounts/change-email.ts';
import { type Company, lockCompany, lockOwnCompany } from '../accounts/lock-company.ts';
import { findLink } from '../accounts/mailed-links.ts';
import { companyOf, updateSupplier, updateUser } from '../accounts/save-account.ts';
import type { CountryRegistration } from './find-registrations.ts';
import { registrations } from './tables.ts';
import { companyRevision, trackChanges } from './track-changes.ts';

/** The rules across fields, such as the phone number's country, apply to the company as it will be. */
function withChanges(
  { companyName, details }: Supplier,
  software: Product[],
  changes: CompanyChanges,
): Pick<Supplier, 'companyName' | 'details'> {
  const { data, error } = wholeCompany.safeParse({
    ...{ companyName, ...details, ...changes, software },
    address: { ...details.address, ...changes.address },
    softwareCountrySupplements: changes.softwareCountrySupplements
      ? { ...details.softwareCountrySupplements, ...changes.softwareCountrySupplements }
      : details.softwareCountrySupplements,
  });
  if (error) throw invalidInput(Object.fromEntries(error.issues.map(({ path, message }) => [path.join('.'), message])));
  return companyOf(data);
}

async function replaceProducts({ tx }: Transaction, known: CountryRegistration[], software: Product[]): Promise<void> {
  const unknown = software.findIndex((product) => !known.some(({ country }) => country === product.country));
  if (unknown >= 0)
    throw invalidInput(
      { [`software.${unknown}.country`]: 'You have not applied for this country. Apply for it in your profile first.' },
      'unsupported_country',
    );
  for (const { id, country } of known) {
    const own = software.filter((product) => product.country === country);
    if (own.length > 0) await tx.update(registrations).set({ software: own }).where(eq(registrations.id, id));
  }
}

function chosenContact({ people, contact }: Company, { contactId, email }: CompanyChanges): User {
  if (!contactId && !email) return contact;
  const chosen = people.find((person) => (contactId ? person.id === contactId : person.email === email));
  if (chosen) return chosen;
  throw invalidInput({
    [contactId ? 'contactId' : 'email']:
      'The contact person must be a member of your team. Each person changes their own address in the profile.',
  });
}

export async function setContact(transaction: Transaction, { contact }: Company, person: User): Promise<void> {
  if (person.id === contact.id) return;
  await updateUser(transaction, contact, { isContact: false });
  await updateUser(transaction, person, { isContact: true });
}

export async function changeCompany(
  platform: Platform,
  caller: SupplierCaller,
  changes: CompanyChanges,
): Promise<void> {
  const { config, throttle, transact } = platform;
  await throttle.hit('companyChanges', caller.supplierId);
  await transact(async (transaction) => {
    const company = await lockOwnCompany(transaction.tx, caller, 'manage');
    const { salutation, firstName, lastName } = changes;
    const contact = chosenContact(company, changes);
    await trackChanges(transaction, config.publicUrl, caller, async (before) => {
      refuseIfChanged(changes.revision, companyRevision(before));
      await replaceProducts(transaction, before.registrations, changes.software ?? []);
      const software = before.registrations.flatMap((registration) => registration.software);
      await updateSupplier(transaction, caller.supplierId, withChanges(company.supplier, software, changes));
      await setContact(transaction, company, contact);
      await updateUser(transaction, contact, {
        salutation: salutation ?? contact.salutation,
        firstName: firstName ?? contact.firstName,
        lastName: lastName ?? contact.lastName,
      });
    });
  });
}

export async function changeOwnName(
  { config, throttle, transact }: Platform,
  caller: SupplierCaller,
  { salutation, firstName, lastName }: Omit<Person, 'email'>,
): Promise<void> {
  await throttle.hit('companyChanges', caller.userId);
  await transact(async (transaction) => {
    const { self } = await lockOwnCompany(transaction.tx, caller, 'read');
    await trackChanges(transaction, config.publicUrl, caller, () =>
      updateUser(transaction, self, { salutation: salutation ?? null, firstName, lastName }),
    );
    transaction.publish(caller.supplierId, 'team');
  });
}

/** The contact person's address is one of the company's details. */
export function changeOwnAddress({ config, transact }: Platform, token: string): Promise<{ email: string }> {
  return transact(async (transaction) => {
    const { tx } = transaction;
    const { userId, sentTo: email } = await findLink(tx, 'change-email', token);
    const { supplierId } = (await accountOfUser(tx, userId)).user;
    await lockCompany(tx, supplierId);
    await trackChanges(transaction, config.publicUrl, { email, supplierId }, () =>
      confirmEmailChange(transaction, token),
    );
    return { email };
  });
}
