import { and, eq, type SQL, type SQLWrapper, sql } from 'drizzle-orm';
import type { PeriodFigures } from '../../../contract/overview.ts';
import type { Db } from '../../platform/database/database.ts';
import { baselines, submissions } from '../baseline/tables.ts';
import { startWithoutPauses } from '../conversation/pauses.ts';
import { registrations } from '../registration/tables.ts';
import { telemetry } from '../telemetry/tables.ts';
import { periodsOf } from './range.ts';
import { inCountries, inRange, type Scope } from './scope.ts';

const COUNT = sql`count(*)`;

/** A registration's row holds its newest application. The earlier ones are kept with their decisions. */
const APPLICATIONS = sql`(
  select ${registrations.id}, ${registrations.country}, ${registrations.appliedAt}, ${registrations.decidedAt} from ${registrations}
  union all select ${registrations.id}, ${registrations.country}, (decision ->> 'appliedAt')::timestamptz, (decision ->> 'decidedAt')::timestamptz
    from ${registrations}, jsonb_array_elements(${registrations.decisions}) decision where decision ? 'appliedAt'
) as applications`;
const application = (column: string): SQL => sql`applications.${sql.identifier(column)}`;

const REVIEWED = sql`${submissions} join ${baselines} on ${baselines.id} = ${submissions.baselineId}`;
const DECIDED_AT = sql`(${submissions.decisions} -> 0 ->> 'decidedAt')::timestamptz`;

function medianWait(itemId: SQLWrapper, start: SQLWrapper, end: SQLWrapper): SQL {
  const hours = sql`extract(epoch from ${end} - ${startWithoutPauses(itemId, start, end)}) / 3600`;
  return sql`round((percentile_cont(0.5) within group (order by ${hours}))::numeric, 1)`;
}

export async function periodFigures(db: Db, scope: Scope): Promise<PeriodFigures[]> {
  const { unit, starts } = periodsOf(scope);

  async function byPeriod(
    value: SQL,
    from: SQL,
    at: SQLWrapper,
    country: SQLWrapper,
    matches?: SQL,
  ): Promise<Map<string, number>> {
    const where = and(inRange(scope, at), inCountries(scope, country), matches);
    const { rows } = await db.execute<{ start: string; value: number }>(
      sql`select to_char(date_trunc(${unit}::text, ${at} at time zone 'UTC'), 'YYYY-MM-DD') as start, (${value})::float8 as value from ${from} where ${where} group by 1`,
    );
    return new Map(rows.map((row) => [row.start, row.value]));
  }

  const applied = await byPeriod(COUNT, APPLICATIONS, application('applied_at'), application('country'));
  const registrationWaits = await byPeriod(
    medianWait(application('id'), application('applied_at'), application('decided_at')),
    APPLICATIONS,
    application('decided_at'),
    application('country'),
  );
  const isCertified = sql`${submissions.decisions} -> 0 ->> 'outcome' = 'CERTIFIED'`;
  const certified = await byPeriod(COUNT, REVIEWED, DECIDED_AT, baselines.country, isCertified);
  const baselineWait = medianWait(baselines.id, submissions.submittedAt, DECIDED_AT);
  const baselineWaits = await byPeriod(baselineWait, REVIEWED, DECIDED_AT, baselines.country);
  const isDownload = eq(telemetry.kind, 'document_download');
  const downloads = await byPeriod(COUNT, sql`${telemetry}`, telemetry.at, telemetry.country, isDownload);
  return starts.map((week) => ({
    week,
    unit,
    registrations: applied.get(week) ?? 0,
    certifications: certified.get(week) ?? 0,
    downloads: downloads.get(week) ?? 0,
    registrationWait: registrationWaits.get(week) ?? null,
    baselineWait: baselineWaits.get(week) ?? null,
  }));
}
