import { inArray, type SQL } from 'drizzle-orm';
import type { PgColumn } from 'drizzle-orm/pg-core';
import type { StaffCaller } from '../../platform/http/endpoint.ts';

/** This condition is part of the query, so a reviewer never finds the rows of another country. */
export function withinCountriesOf({ role, countries }: StaffCaller, country: PgColumn): SQL | undefined {
  return role === 'ADMIN' ? undefined : inArray(country, countries);
}
