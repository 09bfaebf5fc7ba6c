import { and, eq, gte, type SQL, type SQLWrapper, sql } from 'drizzle-orm';
import { overviewRoutes, type WeekFigures } from '../../../contract/overview.ts';
import { after, DAY } from '../../../domain/time.ts';
import { type Endpoint, endpoint, type StaffCaller } from '../../platform/http/endpoint.ts';
import type { Platform } from '../../platform/platform.ts';
import { baselines, submissions } from '../baseline/tables.ts';
import { registrations } from '../registration/tables.ts';
import { withinCountriesOf } from '../staff/scope.ts';
import { telemetry } from '../telemetry/tables.ts';

const WEEKS = 12;
const COUNT = sql`count(*)`;

/** A registration's row holds its newest application. The earlier ones are kept with their decisions. */
const APPLICATIONS = sql`(
  select ${registrations.country}, ${registrations.appliedAt}, ${registrations.decidedAt} from ${registrations}
  union all select ${registrations.country}, (decision ->> 'appliedAt')::timestamptz, (decision ->> 'decidedAt')::timestamptz
    from ${registrations}, jsonb_array_elements(${registrations.decisions}) decision where decision ? 'appliedAt'
) as applications`;

async function weekFigures({ db, clock }: Platform, reviewer: StaffCaller): Promise<WeekFigures[]> {
  const now = clock();
  const monday = after(new Date(now.toISOString().slice(0, 10)), -((now.getUTCDay() + 6) % 7) * DAY);
  const weeks = Array.from({ length: WEEKS }, (_, index) => after(monday, (index + 1 - WEEKS) * 7 * DAY).toISOString());

  async function byWeek(
    value: SQL,
    from: SQL,
    at: SQLWrapper,
    country: SQLWrapper,
    matches?: SQL,
  ): Promise<Map<string, number>> {
    const where = and(gte(sql`${at}`, weeks[0]), withinCountriesOf(reviewer, country), matches);
    const { rows } = await db.execute<{ week: string; value: number }>(
      sql`select to_char(date_trunc('week', ${at} at time zone 'UTC'), 'YYYY-MM-DD') as week, (${value})::float8 as value from ${from} where ${where} group by 1`,
    );
    return new Map(rows.map((row) => [row.week, row.value]));
  }
  const medianHours = (start: SQLWrapper, end: SQLWrapper): SQL =>
    sql`round((percentile_cont(0.5) within group (order by extract(epoch from ${end} - ${start}) / 3600))::numeric, 1)`;
  const reviewed = sql`${submissions} join ${baselines} on ${baselines.id} = ${submissions.baselineId}`;
  const decidedAt = sql`(${submissions.decisions} -> 0 ->> 'decidedAt')::timestamptz`;

  const application = (column: string): SQL => sql`applications.${sql.identifier(column)}`;
  const applied = await byWeek(COUNT, APPLICATIONS, application('applied_at'), application('country'));
  const registrationWaits = await byWeek(
    medianHours(application('applied_at'), application('decided_at')),
    APPLICATIONS,
    application('decided_at'),
    application('country'),
  );
  const certified = await byWeek(
    COUNT,
    reviewed,
    decidedAt,
    baselines.country,
    sql`${submissions.decisions} -> 0 ->> 'outcome' = 'CERTIFIED'`,
  );
  const baselineWaits = await byWeek(
    medianHours(submissions.submittedAt, decidedAt),
    reviewed,
    decidedAt,
    baselines.country,
  );
  const downloads = await byWeek(
    COUNT,
    sql`${telemetry}`,
    telemetry.at,
    telemetry.country,
    eq(telemetry.kind, 'document_download'),
  );
  return weeks.map((start) => {
    const week = start.slice(0, 10);
    return {
      week,
      registrations: applied.get(week) ?? 0,
      certifications: certified.get(week) ?? 0,
      downloads: downloads.get(week) ?? 0,
      registrationWait: registrationWaits.get(week) ?? null,
      baselineWait: baselineWaits.get(week) ?? null,
    };
  });
}

export function overviewEndpoints(platform: Platform): Endpoint[] {
  return [endpoint(overviewRoutes.weeks, ({ caller }) => weekFigures(platform, caller))];
}
