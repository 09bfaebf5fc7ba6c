import { and, desc, eq, type SQL, sql } from 'drizzle-orm';
import { type SetSummary, SUMMARISED_CALLS } from '../../../contract/call-log.ts';
import type { Cause } from '../../../domain/diagnosis/causes.ts';
import { type CallForSummary, habits, timeline } from '../../../domain/diagnosis/summarise.ts';
import type { Db } from '../../platform/database/database.ts';
import type { PackSet } from '../packs/pack-sets.ts';
import { bulks, callSets, calls, diagnoses } from '../tables.ts';

// Each call is looked up separately. A log grows faster than its statistics, and a join with old statistics can take minutes.

function newestOf({ id }: PackSet): SQL {
  return sql`(select number as wanted from ${callSets} where set_id = ${id} order by number desc limit ${SUMMARISED_CALLS}) as newest`;
}

async function readCalls(db: Db, set: PackSet, now: Date): Promise<CallForSummary[]> {
  const ofCall = sql`account_id = ${set.accountId} and number = wanted`;
  const isReady = sql`processed = total and coalesce(held_until < ${now.toISOString()}::timestamptz, true)`;
  const { number, nmvsTrxId, at, returnCode, outcome, bulkNumber } = calls;
  const call = db
    .select({
      number,
      nmvsTrxId,
      at,
      returnCode,
      outcome,
      bulkNumber,
      request: sql<string | null>`case when outcome in ('ALERT', 'REFUSED') then return_code || request_digest end`.as(
        'request',
      ),
      hasUnfetchedResult:
        sql<boolean>`coalesce((select not fetched and ${isReady} from ${bulks} where ${ofCall}), false)`.as(
          'has_unfetched_result',
        ),
    })
    .from(calls)
    .where(and(eq(calls.accountId, set.accountId), eq(number, sql`wanted`)))
    .limit(1)
    .as('call');
  return db
    .select({
      number: call.number,
      nmvsTrxId: call.nmvsTrxId,
      at: call.at,
      returnCode: call.returnCode,
      outcome: call.outcome,
      bulkNumber: call.bulkNumber,
      request: call.request,
      hasUnfetchedResult: call.hasUnfetchedResult,
    })
    .from(newestOf(set))
    .crossJoinLateral(call)
    .orderBy(desc(call.number));
}

/** Each pack counts. A refused request that shows a cause both as a whole and in its pack counts once. */
function countCauses(db: Db, set: PackSet): Promise<SetSummary['causes']> {
  const count = sql<number>`sum(occurrences)::int`;
  return db
    .select({ cause: sql<Cause>`cause`, count })
    .from(sql`${newestOf(set)} cross join lateral (
      select cause, greatest(count(*) filter (where position >= 0), 1) as occurrences
      from ${diagnoses}, jsonb_array_elements_text(causes) as each (cause)
      where account_id = ${set.accountId} and number = wanted group by cause) as of_call`)
    .groupBy(sql`cause`)
    .orderBy(desc(count), sql`cause`);
}

export async function summariseSet(db: Db, set: PackSet, now: Date): Promise<SetSummary> {
  const newest = await readCalls(db, set, now);
  return { ...timeline(newest), causes: await countCauses(db, set), warnings: habits(newest, now) };
}
