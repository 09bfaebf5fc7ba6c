import { and, between, eq, inArray, type SQL } from 'drizzle-orm';
import {
  FUNNEL_LABELS,
  type FunnelStep,
  nameOfCsv,
  overviewRoutes,
  type PeriodFigures,
  type RangeQuery,
} from '../../../contract/overview.ts';
import type { FailureTotal } from '../../../contract/suppliers.ts';
import type { Db } from '../../platform/database/database.ts';
import { type CsvColumns, csvFile } from '../../platform/formats/csv.ts';
import { type Endpoint, endpoint, type FileAnswer, type StaffCaller } from '../../platform/http/endpoint.ts';
import type { Platform } from '../../platform/platform.ts';
import { dailyFailures } from '../../sandbox/tables.ts';
import { registrations } from '../registration/tables.ts';
import { mostCommonCauses, mostCommonErrors } from '../suppliers/failures.ts';
import { funnelOf } from './funnel.ts';
import { periodFigures } from './period-figures.ts';
import { rangeOf } from './range.ts';
import { inCountries, type Scope } from './scope.ts';

const PERIOD_COLUMNS: CsvColumns<PeriodFigures> = {
  'First day': (row) => row.week,
  Period: (row) => row.unit,
  Registrations: (row) => row.registrations,
  Certifications: (row) => row.certifications,
  'Document downloads': (row) => row.downloads,
  'Median wait of registrations (hours)': (row) => row.registrationWait,
  'Median wait of baselines (hours)': (row) => row.baselineWait,
};
const FUNNEL_COLUMNS: CsvColumns<FunnelStep> = {
  Stage: (row) => FUNNEL_LABELS[row.stage],
  Registrations: (row) => row.count,
};
const FAILURE_COLUMNS: CsvColumns<FailureTotal> = {
  Name: (row) => row.name,
  Meaning: (row) => row.title,
  Suppliers: (row) => row.suppliers,
  Times: (row) => row.count,
};

function failuresIn(db: Db, scope: Scope): SQL | undefined {
  const accepted = db
    .select({ id: registrations.supplierId })
    .from(registrations)
    .where(and(eq(registrations.status, 'ACCEPTED'), inCountries(scope, registrations.country)));
  return and(between(dailyFailures.day, scope.from, scope.to), inArray(dailyFailures.accountId, accepted));
}

export function overviewEndpoints({ db, clock }: Platform): Endpoint[] {
  function table<Row>(name: string, columns: CsvColumns<Row>, read: (scope: Scope) => Promise<Row[]>) {
    return async ({ caller, query }: { caller: StaffCaller; query: RangeQuery }): Promise<Row[] | FileAnswer> => {
      const scope = { ...rangeOf(query, clock()), reviewer: caller, country: query.country };
      const rows = await read(scope);
      return query.format === 'csv' ? csvFile(nameOfCsv(name, scope), columns, [rows]) : rows;
    };
  }
  return [
    endpoint(
      overviewRoutes.periods,
      table('overview', PERIOD_COLUMNS, (scope) => periodFigures(db, scope)),
    ),
    endpoint(
      overviewRoutes.funnel,
      table('funnel', FUNNEL_COLUMNS, (scope) => funnelOf(db, scope)),
    ),
    endpoint(
      overviewRoutes.causes,
      table('causes', FAILURE_COLUMNS, (scope) => mostCommonCauses(db, failuresIn(db, scope))),
    ),
    endpoint(
      overviewRoutes.errors,
      table('errors', FAILURE_COLUMNS, (scope) => mostCommonErrors(db, failuresIn(db, scope))),
    ),
  ];
}
