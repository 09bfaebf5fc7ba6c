import { inArray, type SQL, type SQLWrapper } from 'drizzle-orm';
import type { StaffCaller } from '../../platform/http/endpoint.ts';

/** This condition is part of the query, so a reviewer never finds the rows of another country. */
export function withinCountriesOf({ role, countries }: StaffCaller, country: SQLWrapper): SQL | undefined {
  return role === 'ADMIN' ? undefined : inArray(country, countries);
}
