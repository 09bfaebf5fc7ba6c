import { asc, eq, getTableColumns } from 'drizzle-orm';
import type { Db } from '../../platform/database/database.ts';
import type { StaffCaller } from '../../platform/http/endpoint.ts';
import { suppliers } from '../accounts/tables.ts';
import { isCountryOf } from '../site/countries.ts';
import { countries } from '../site/tables.ts';
import { registrations } from './tables.ts';

export type CountryRegistration = typeof registrations.$inferSelect & { countryName: string };

export function registrationsOf(db: Db, supplierId: string): Promise<CountryRegistration[]> {
  return db
    .select({ ...getTableColumns(registrations), countryName: countries.name })
    .from(registrations)
    .innerJoin(countries, eq(countries.code, registrations.country))
    .where(eq(registrations.supplierId, supplierId))
    .orderBy(asc(registrations.number));
}

export async function registrationsSeenBy(
  db: Db,
  reviewer: StaffCaller,
  supplierId: string,
): Promise<CountryRegistration[]> {
  return (await registrationsOf(db, supplierId)).filter(({ country }) => isCountryOf(reviewer, country));
}

/** The countries that the supplier writes software for, and then that of its address. */
export async function countriesOfSupplier(db: Db, supplierId: string): Promise<string[]> {
  const applied = await registrationsOf(db, supplierId);
  const own = await db.select({ details: suppliers.details }).from(suppliers).where(eq(suppliers.id, supplierId));
  return [...applied.map(({ country }) => country), ...own.map(({ details }) => details.address.country)];
}

export function titleOfRegistration(companyName: string, countryName: string): string {
  return `the registration of ${companyName} for ${countryName}`;
}
