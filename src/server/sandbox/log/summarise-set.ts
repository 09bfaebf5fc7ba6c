import { and, desc, eq, inArray, max, min, ne, notInArray, type SQL, sql } from 'drizzle-orm';
import { type SetSummary, SUMMARISED_CALLS } from '../../../contract/call-log.ts';
import type { Cause } from '../../../domain/diagnosis/causes.ts';
import type { ReturnCode } from '../../../domain/return-codes.ts';
import { after, DAY, HOUR, MINUTE, SECOND } from '../../../domain/time.ts';
import { type Db, only } from '../../platform/database/database.ts';
import type { PackSet } from '../packs/pack-sets.ts';
import { bulks, callItems, callSets, calls, diagnoses } from '../tables.ts';

const PERIODS = [10 * SECOND, MINUTE, 5 * MINUTE, 15 * MINUTE, HOUR, 6 * HOUR, DAY, 7 * DAY];
const MOST_PERIODS = 30;
const TIME_TO_FETCH = MINUTE;
const TOO_OFTEN = 3;
/** These ask for another try. */
const WORTH_RETRYING: ReturnCode[] = ['NMVS_FE_TX_02', 'NMVS_TE_TX_03', 'NMVS_TE_REQ_01', 'NMVS_ERROR'];
const REFUSED_LOGINS: ReturnCode[] = ['NMVS_FE_AU_01', 'NMVS_FE_AU_05', 'NMVS_FE_AU_02'];

type Scope = (table: typeof calls | typeof bulks | typeof diagnoses) => SQL | undefined;
type Warning = SetSummary['warnings'][number];

const count = sql<number>`count(*)::int`;
const latestId = sql<string>`(array_agg(${calls.nmvsTrxId} order by ${calls.number} desc))[1]`;

async function timeline(db: Db, inSet: Scope): Promise<Pick<SetSummary, 'periodMs' | 'periods'>> {
  const { first, last } = only(
    await db
      .select({ first: min(calls.at), last: max(calls.at) })
      .from(calls)
      .where(inSet(calls)),
  );
  if (!first || !last) return { periodMs: MINUTE, periods: [] };
  const span = last.getTime() - first.getTime();
  const periodMs =
    PERIODS.find((period) => span < period * (MOST_PERIODS - 1)) ?? Math.ceil(span / DAY / MOST_PERIODS) * DAY;
  const period = sql<number>`floor(extract(epoch from ${calls.at}) * 1000 / ${sql.raw(String(periodMs))})::int`;
  const rows = await db
    .select({ period, outcome: calls.outcome, count })
    .from(calls)
    .where(inSet(calls))
    .groupBy(period, calls.outcome);
  const [from, to] = [Math.floor(first.getTime() / periodMs), Math.floor(last.getTime() / periodMs)];
  const periods = Array.from({ length: to - from + 1 }, (_, index) => {
    const of = (outcome: string): number =>
      rows.find((row) => row.period === from + index && row.outcome === outcome)?.count ?? 0;
    return {
      start: new Date((from + index) * periodMs),
      SUCCESS: of('SUCCESS'),
      ALERT: of('ALERT'),
      REFUSED: of('REFUSED'),
    };
  });
  return { periodMs, periods };
}

function causes(db: Db, inSet: Scope): Promise<SetSummary['causes']> {
  // A refused request may show one cause both as a whole and in its pack.
  const occurrences = sql<number>`greatest(count(*) filter (where position >= 0), 1)`.as('occurrences');
  const byCall = db
    .select({ cause: sql<Cause>`cause`.as('cause'), occurrences })
    .from(diagnoses)
    .crossJoin(sql`jsonb_array_elements_text(${diagnoses.causes}) as each (cause)`)
    .where(inSet(diagnoses))
    .groupBy(sql`cause`, diagnoses.number)
    .as('by_call');
  const total = sql<number>`sum(occurrences)::int`;
  return db
    .select({ cause: byCall.cause, count: total })
    .from(byCall)
    .groupBy(sql`cause`)
    .orderBy(desc(total), sql`cause`);
}

/** A bulk counts once its result has waited a minute, or the software has gone on to other calls. */
async function unfetchedBulks(db: Db, inSet: Scope, setId: string, now: Date): Promise<Warning[]> {
  const wentOn = sql`${bulks.number} < (select max(number) from ${callSets} where set_id = ${setId})
    and not exists (select from ${calls} as later where later.account_id = ${bulks.accountId}
      and later.number > ${bulks.number} and later.bulk_number = ${bulks.number})`;
  const hasWaited = sql`${calls.at} < ${after(now, -TIME_TO_FETCH).toISOString()}::timestamptz`;
  const isReady = sql`${bulks.processed} = ${bulks.total} and coalesce(${bulks.heldUntil} < ${now.toISOString()}::timestamptz, true)`;
  const rows = await db
    .select({ count, nmvsTrxId: latestId })
    .from(bulks)
    .innerJoin(calls, and(eq(calls.accountId, bulks.accountId), eq(calls.number, bulks.number)))
    .where(and(inSet(bulks), eq(bulks.fetched, false), isReady, sql`(${hasWaited} or ${wentOn})`));
  return rows.filter((row) => row.count > 0).map((row) => ({ habit: 'RESULT_NOT_FETCHED', ...row }));
}

async function repeatedRefusals(db: Db, inSet: Scope): Promise<Warning[]> {
  const { productCode, batchId, expiryDate, serialNumber } = callItems;
  // Each try has a transaction id of its own, so requests are the same if their packs are.
  const sent = sql`coalesce(${serialNumber}, ${calls.sentPacks} -> 0 ->> 'serialNumber')`;
  const requests = await db
    .select({ count, nmvsTrxId: latestId })
    .from(calls)
    .leftJoin(
      callItems,
      and(eq(callItems.accountId, calls.accountId), eq(callItems.number, calls.number), eq(callItems.position, 0)),
    )
    .where(
      and(
        inSet(calls),
        ne(calls.outcome, 'SUCCESS'),
        notInArray(calls.returnCode, [...WORTH_RETRYING, ...REFUSED_LOGINS]),
      ),
    )
    .groupBy(calls.operation, productCode, batchId, expiryDate, sent, calls.detail)
    .orderBy(desc(count))
    .limit(1);
  const logins = await db
    .select({ count, nmvsTrxId: latestId })
    .from(calls)
    .where(and(inSet(calls), inArray(calls.returnCode, REFUSED_LOGINS)));
  return [
    ...requests.map((row): Warning => ({ habit: 'REFUSED_REQUEST_REPEATED', ...row })),
    ...logins.map((row): Warning => ({ habit: 'WRONG_PASSWORD_REPEATED', ...row })),
  ].filter((warning) => warning.count >= TOO_OFTEN);
}

export async function summariseSet(db: Db, { id, accountId }: PackSet, now: Date): Promise<SetSummary> {
  const newest = sql`any(array(select number from ${callSets} where set_id = ${id} order by number desc limit ${SUMMARISED_CALLS}))`;
  const inSet: Scope = (table) => and(eq(table.accountId, accountId), eq(table.number, newest));
  return {
    ...(await timeline(db, inSet)),
    causes: await causes(db, inSet),
    warnings: [...(await unfetchedBulks(db, inSet, id, now)), ...(await repeatedRefusals(db, inSet))],
  };
}
