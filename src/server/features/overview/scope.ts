import { and, eq, type SQL, type SQLWrapper, sql } from 'drizzle-orm';
import type { DayRange } from '../../../contract/overview.ts';
import type { StaffCaller } from '../../platform/http/endpoint.ts';
import { withinCountriesOf } from '../staff/scope.ts';

/** What a table of the overview counts. */
export interface Scope extends DayRange {
  reviewer: StaffCaller;
  country: string | undefined;
}

export function inCountries({ reviewer, country }: Scope, column: SQLWrapper): SQL | undefined {
  return and(withinCountriesOf(reviewer, column), country ? eq(sql`${column}`, country) : undefined);
}

export function inRange({ from, to }: Scope, time: SQLWrapper): SQL {
  return sql`${time} between ${`${from}T00:00:00Z`}::timestamptz and ${`${to}T23:59:59.999Z`}::timestamptz`;
}
