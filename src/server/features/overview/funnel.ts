import { and, count, eq, sql } from 'drizzle-orm';
import { FUNNEL_LABELS, type FunnelStep } from '../../../contract/overview.ts';
import { keysOf } from '../../../contract/vocabulary.ts';
import type { Db } from '../../platform/database/database.ts';
import { sandboxAccounts } from '../../sandbox/tables.ts';
import { registrations } from '../registration/tables.ts';
import { IS_TESTED, STAGE, testedBy } from '../suppliers/progress-rules.ts';
import { inCountries, inRange, type Scope } from './scope.ts';

const FIRST_APPLIED_AT = sql`coalesce((${registrations.decisions} -> 0 ->> 'appliedAt')::timestamptz, ${registrations.appliedAt})`;

/** A supplier whose baseline was denied is testing again, but it has reached the submission. */
const FURTHEST_STAGE = sql<FunnelStep['stage']>`case
  when registrations.status <> 'ACCEPTED' then 'APPLIED'
  when tested.was_submitted and not tested.certified then 'SUBMITTED'
  else ${STAGE} end`;

/** Each step also counts those who have gone further. */
export async function funnelOf(db: Db, scope: Scope): Promise<FunnelStep[]> {
  const rows = await db
    .select({ stage: FURTHEST_STAGE, total: count() })
    .from(registrations)
    .leftJoin(sandboxAccounts, eq(sandboxAccounts.id, registrations.supplierId))
    .leftJoin(testedBy(), IS_TESTED)
    .where(and(inCountries(scope, registrations.country), inRange(scope, FIRST_APPLIED_AT)))
    .groupBy(FURTHEST_STAGE);
  const order = keysOf(FUNNEL_LABELS);
  return order.map((stage, index) => ({
    stage,
    count: rows.filter((row) => order.indexOf(row.stage) >= index).reduce((sum, { total }) => sum + total, 0),
  }));
}
