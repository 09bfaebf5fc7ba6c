import { type SQL, sql } from 'drizzle-orm';
import type { PgColumn } from 'drizzle-orm/pg-core';

/** Selects the rows of these calls. Without the range, a planner with stale statistics reads the account's whole log. */
export function ofCalls(table: { accountId: PgColumn; number: PgColumn }, accountId: string, numbers: number[]): SQL {
  const [first, last] = numbers.length > 0 ? [Math.min(...numbers), Math.max(...numbers)] : [0, 0];
  return sql`${table.accountId} = ${accountId} and ${table.number} between ${first} and ${last}
    and ${table.number} = any(${sql.param(numbers.map(String))}::text[]::bigint[])`;
}

/** A table with the column `wanted`. The subquery hides its size, or a short list would be planned again each time. */
export function wantedNumbers(numbers: number[]): SQL {
  return sql`unnest((select ${sql.param(numbers)}::bigint[])) as wanted`;
}
