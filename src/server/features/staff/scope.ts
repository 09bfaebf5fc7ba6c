import { inArray, type SQL } from 'drizzle-orm';
import type { PgColumn } from 'drizzle-orm/pg-core';
import type { StaffCaller } from '../../platform/http/endpoint.ts';

/** Goes into the query itself, so that another country's rows do not exist for a reviewer. */
export function withinCountriesOf({ role, countries }: StaffCaller, country: PgColumn): SQL | undefined {
  return role === 'ADMIN' ? undefined : inArray(country, countries);
}
