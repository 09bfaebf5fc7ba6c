import { desc, eq, inArray } from 'drizzle-orm';
import type { z } from 'zod';
import { ApiError, found } from '../../../contract/errors.ts';
import { may } from '../../../contract/roles.ts';
import type { supplierRoutes } from '../../../contract/suppliers.ts';
import { after, DAY } from '../../../domain/time.ts';
import { type Db, only } from '../../platform/database/database.ts';
import type { StaffCaller } from '../../platform/http/endpoint.ts';
import type { Platform } from '../../platform/platform.ts';
import { peopleOf, type User } from '../accounts/account.ts';
import { lockCompany } from '../accounts/lock-company.ts';
import { mailUser } from '../accounts/mail-user.ts';
import { type CountryRegistration, registrationsSeenBy } from '../registration/find-registrations.ts';
import { registrations } from '../registration/tables.ts';
import { countries } from '../site/tables.ts';
import { readProgress } from './read-progress.ts';
import { suggestReminder } from './reminder-text.ts';
import { reminders } from './tables.ts';

const recipientsAmong = (people: User[]): User[] => people.filter(({ role }) => may(role, 'test'));

async function findAccepted(
  db: Db,
  reviewer: StaffCaller,
  supplierId: string,
  code: string,
): Promise<CountryRegistration> {
  const seen = await registrationsSeenBy(db, reviewer, supplierId);
  return found(
    seen.find(({ country, status }) => country === code && status === 'ACCEPTED'),
    'Supplier',
  );
}

function frameOf({ name }: StaffCaller, { countryName }: CountryRegistration): { subject: string; signature: string } {
  return { subject: `A reminder about your software for ${countryName}`, signature: `${name}, for ${countryName}` };
}

/** Newest first. */
export function remindersOf(
  db: Db,
  registrationIds: string[],
): Promise<{ by: string; at: Date; countryName: string; message: string }[]> {
  return db
    .select({ by: reminders.sentBy, at: reminders.at, countryName: countries.name, message: reminders.message })
    .from(reminders)
    .innerJoin(registrations, eq(registrations.id, reminders.registrationId))
    .innerJoin(countries, eq(countries.code, registrations.country))
    .where(inArray(reminders.registrationId, registrationIds))
    .orderBy(desc(reminders.at));
}

export async function draftReminder(
  platform: Platform,
  reviewer: StaffCaller,
  supplierId: string,
  country: string,
): Promise<z.output<typeof supplierRoutes.draftReminder.response>> {
  const { db, clock } = platform;
  const registration = await findAccepted(db, reviewer, supplierId, country);
  return {
    ...frameOf(reviewer, registration),
    message: suggestReminder(only(await readProgress(platform, [registration.id])), clock()),
    recipients: recipientsAmong(await peopleOf(db, supplierId)).length,
  };
}

export function remind(
  { config, transact }: Platform,
  reviewer: StaffCaller,
  supplierId: string,
  { country, message }: z.output<typeof supplierRoutes.remind.body>,
): Promise<{ recipients: number }> {
  return transact(async (transaction) => {
    const { tx, now, audit, publish } = transaction;
    const company = await lockCompany(tx, supplierId);
    const registration = await findAccepted(tx, reviewer, supplierId, country);
    const { supplier, people } = found(company, 'Supplier');
    if (supplier.deactivatedAt) throw new ApiError(409, 'This supplier is deactivated, so it gets no reminder.');
    const [last] = await remindersOf(tx, [registration.id]);
    if (last && last.at > after(now, -DAY))
      throw new ApiError(409, `${last.by} has already reminded this supplier in the last 24 hours.`);
    await tx.insert(reminders).values({ registrationId: registration.id, sentBy: reviewer.name, message, at: now });
    const { subject, signature } = frameOf(reviewer, registration);
    const recipients = recipientsAmong(people);
    for (const person of recipients)
      mailUser(transaction, person, subject, [
        message,
        signature,
        { button: 'Open the portal', url: `${config.publicUrl}/portal` },
      ]);
    audit(reviewer.email, 'supplier.reminded', registration.id, { country, recipients: recipients.length });
    publish('staff', 'suppliers');
    publish(supplierId, 'activity');
    return { recipients: recipients.length };
  });
}
