import { asc, eq, getTableColumns } from 'drizzle-orm';
import type { Db } from '../../platform/database/database.ts';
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
