// The stage of a registration, and whether it is stuck. These are SQL, so that thousands of suppliers can be filtered.
// They read `registrations`, `suppliers`, `countries`, `sandbox_accounts` and `tested`.
import { type SQL, sql } from 'drizzle-orm';
import { STUCK_DAYS, type Stage } from '../../../contract/suppliers.ts';
import { after, DAY } from '../../../domain/time.ts';

/** One row for each supplier and country that has a baseline. */
export function testedBy(matches: SQL = sql`true`): SQL {
  return sql`(select supplier_id, country,
      bool_or(status = 'CERTIFIED') as certified,
      bool_or(status = 'CERTIFICATION_REQUESTED') as in_review,
      bool_or(status = 'CERTIFICATION_REQUESTED' and review_pauses.id is null) as waits_for_reviewer,
      bool_or(status <> 'IN_PROGRESS') as was_submitted,
      greatest(max(updated_at), max(passed_at), max(review_pauses.started_at)) as progress_at
    from baselines
    left join baseline_steps on baseline_steps.baseline_id = baselines.id
    left join review_pauses on review_pauses.item_id = baselines.id and review_pauses.ended_at is null
    where ${matches} group by supplier_id, country) as tested`;
}

export const IS_TESTED = sql`tested.supplier_id = registrations.supplier_id and tested.country = registrations.country`;

export const STAGE = sql<Stage>`case
  when tested.certified then 'CERTIFIED'
  when tested.in_review then 'SUBMITTED'
  when tested.supplier_id is not null then 'TESTING'
  when sandbox_accounts.first_call_at is not null then 'CONNECTED'
  else 'REGISTERED' end`;

/** Progress is a new stage, a change of a baseline's status, or a newly passed step. Further calls alone are not. */
export const LAST_PROGRESS = sql`greatest(registrations.applied_at, registrations.decided_at, sandbox_accounts.first_call_at, tested.progress_at)`;

export const stuckBefore = (now: Date): string => after(now, -STUCK_DAYS * DAY).toISOString();

/** A supplier is not stuck if it has nothing left to do, or if it is the reviewer's turn. */
export function isStuck(now: Date): SQL<boolean> {
  return sql`(${LAST_PROGRESS} <= ${stuckBefore(now)} and suppliers.deactivated_at is null
    and (tested.certified or tested.waits_for_reviewer) is not true
    and (countries.baseline <> 'NONE' or sandbox_accounts.first_call_at is null))`;
}
