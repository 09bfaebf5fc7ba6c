// Totals for reviewers, who never see the calls themselves. Calls that the portal sent are not counted.
import { and, desc, eq, type SQL, sql } from 'drizzle-orm';
import { isoDay } from '../../../domain/time.ts';
import type { Db } from '../../platform/database/database.ts';
import { insertRows } from '../../platform/database/insert-rows.ts';
import { calls, dailyFailures } from '../tables.ts';

type Row = typeof dailyFailures.$inferSelect;

const ADD_TO_STORED = sql.raw(
  'on conflict (account_id, day, kind, name) do update set count = daily_failures.count + excluded.count',
);

/** Pass the calls as they are logged, so that a hidden answer is never counted. A simulated failure is not a mistake. */
export function countReturnCodes(logged: (typeof calls.$inferSelect)[]): SQL | false {
  const rows = new Map<string, Row>();
  for (const { accountId, at, returnCode: name, outcome, sentByPortal, conditions } of logged) {
    if ((outcome !== 'REFUSED' && outcome !== 'ALERT') || sentByPortal || conditions) continue;
    const day = isoDay(at);
    const key = accountId + day + name;
    rows.set(key, { accountId, day, kind: 'CODE', name, count: (rows.get(key)?.count ?? 0) + 1 });
  }
  return rows.size > 0 && sql`${insertRows(dailyFailures, [...rows.values()])} ${ADD_TO_STORED}`;
}

/** `diagnosed` has the columns `number`, `position` and `causes` of new diagnoses. */
export function countCauses(accountId: string, diagnosed: SQL): SQL {
  return sql`insert into ${dailyFailures} (account_id, day, kind, name, count)
    select ${accountId}::uuid, (call.at at time zone 'UTC')::date, 'CAUSE', cause, sum(packs)
    from (select number as wanted, cause, greatest(count(*) filter (where position >= 0), 1) as packs
      from ${diagnosed}, jsonb_array_elements_text(causes) as each (cause) group by 1, 2) as of_call
    cross join lateral (
      select at, sent_by_portal from ${calls} where account_id = ${accountId} and number = wanted limit 1
    ) as call where not call.sent_by_portal group by 2, 4 ${ADD_TO_STORED}`;
}

export interface FailureTotal {
  name: string;
  suppliers: number;
  count: number;
}

/** What most suppliers met comes first, so that one load test cannot fill the list. */
export function mostCommonFailures(db: Db, kind: Row['kind'], matches: SQL | undefined): Promise<FailureTotal[]> {
  const suppliers = sql<number>`count(distinct ${dailyFailures.accountId})::int`;
  const count = sql<number>`sum(${dailyFailures.count})::float8`;
  return db
    .select({ name: dailyFailures.name, suppliers, count })
    .from(dailyFailures)
    .where(and(eq(dailyFailures.kind, kind), matches))
    .groupBy(dailyFailures.name)
    .orderBy(desc(suppliers), desc(count), dailyFailures.name);
}
