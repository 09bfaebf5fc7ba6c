import { asc, eq, getTableColumns } from 'drizzle-orm';
import type { Db } from '../../platform/database/database.ts';
import { countries } from '../site/tables.ts';
import { registrations } from './tables.ts';

export type Standing = typeof registrations.$inferSelect & { countryName: string };

export function standingsOf(db: Db, supplierId: string): Promise<Standing[]> {
  return db
    .select({ ...getTableColumns(registrations), countryName: countries.name })
    .from(registrations)
    .innerJoin(countries, eq(countries.code, registrations.country))
    .where(eq(registrations.supplierId, supplierId))
    .orderBy(asc(registrations.number));
}
