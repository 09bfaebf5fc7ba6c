import { and, asc, count, eq, gt, or, type SQL, sql } from 'drizzle-orm';
import type { PgSelect } from 'drizzle-orm/pg-core';
import { offsetOf, type Page, type PageRequest, toPage } from '../../../contract/paging.ts';
import { STAGE_LABELS, type SupplierFilters, type SupplierProgress } from '../../../contract/suppliers.ts';
import { VERSIONS } from '../../../domain/operations.ts';
import { describeEnding, endingVersions } from '../../../domain/versions-in-use.ts';
import { type Db, only } from '../../platform/database/database.ts';
import { containsText } from '../../platform/database/text-search.ts';
import { type CsvColumns, csvFile } from '../../platform/formats/csv.ts';
import type { FileAnswer, StaffCaller } from '../../platform/http/endpoint.ts';
import type { Platform } from '../../platform/platform.ts';
import { sandboxAccounts } from '../../sandbox/tables.ts';
import { suppliers, users } from '../accounts/tables.ts';
import { baselines } from '../baseline/tables.ts';
import { registrations } from '../registration/tables.ts';
import { listCountries } from '../site/countries.ts';
import { countries } from '../site/tables.ts';
import { withinCountriesOf } from '../staff/scope.ts';
import { IS_TESTED, isStuck, STAGE, stuckBefore, testedBy } from './progress-rules.ts';
import { readProgress } from './read-progress.ts';
import { renewSteps } from './steps.ts';
import { baselineSteps } from './tables.ts';

const ROWS_PER_QUERY = 100;
const IS_SUPPLIER = eq(suppliers.id, registrations.supplierId);
const BY_NAME = [asc(sql`lower(${suppliers.companyName})`), asc(suppliers.id), asc(registrations.country)];
const PRODUCTS = sql`jsonb_path_query_array(${registrations.software}, '$[*].productName')::text`;

async function usesEndingVersion(db: Db): Promise<SQL> {
  const pairs = (await listCountries(db)).flatMap(({ code, requirements }) =>
    endingVersions(VERSIONS, requirements).map(({ version }) =>
      and(eq(registrations.country, code), sql`${sandboxAccounts.versionsInUse} ? ${version}`),
    ),
  );
  return or(...pairs) ?? sql`false`;
}

/** Those who seem stuck but have called recently may have passed a step since their runs were last graded. */
function renewStepsOfStuck(platform: Platform, reviewer: StaffCaller): Promise<void> {
  const limit = stuckBefore(platform.clock());
  const seemsStuck = sql`greatest(${baselines.updatedAt}, ${baselineSteps.passedAt}) <= ${limit}`;
  const hasCalled = gt(sandboxAccounts.lastCallAt, new Date(limit));
  return renewSteps(platform, and(withinCountriesOf(reviewer, baselines.country), seemsStuck, hasCalled));
}

async function conditionOf(
  platform: Platform,
  reviewer: StaffCaller,
  filters: SupplierFilters,
): Promise<SQL | undefined> {
  const { search, country, stage, stuck, ending } = filters;
  if (stuck) await renewStepsOfStuck(platform, reviewer);
  return and(
    eq(registrations.status, 'ACCEPTED'),
    withinCountriesOf(reviewer, registrations.country),
    country ? eq(registrations.country, country) : undefined,
    stage && eq(STAGE, stage),
    stuck && sql`${isStuck(platform.clock())} = ${stuck === 'true'}`,
    ending && sql`coalesce(${await usesEndingVersion(platform.db)}, false) = ${ending === 'true'}`,
    containsText([suppliers.companyName, users.firstName, users.lastName, users.email, PRODUCTS], search),
  );
}

/** These are left joins on unique keys, so the database skips each table that the query does not use. */
function withJoins<Query extends PgSelect>(query: Query) {
  return query
    .leftJoin(users, and(eq(users.supplierId, registrations.supplierId), eq(users.isContact, true)))
    .leftJoin(countries, eq(countries.code, registrations.country))
    .leftJoin(sandboxAccounts, eq(sandboxAccounts.id, registrations.supplierId))
    .leftJoin(testedBy(), IS_TESTED);
}

function selectIds(db: Db, matches: SQL | undefined, total = sql<number | null>`null`) {
  const named = db.select({ id: registrations.id, total }).from(registrations).innerJoin(suppliers, IS_SUPPLIER);
  return withJoins(named.$dynamic())
    .where(matches)
    .orderBy(...BY_NAME);
}

async function countMatching(db: Db, matches: SQL | undefined): Promise<number> {
  const counted = db.select({ total: count() }).from(registrations).leftJoin(suppliers, IS_SUPPLIER);
  return only(await withJoins(counted.$dynamic()).where(matches)).total;
}

export async function listSuppliers(
  platform: Platform,
  reviewer: StaffCaller,
  query: SupplierFilters & PageRequest,
): Promise<Page<SupplierProgress>> {
  const { db } = platform;
  const matches = await conditionOf(platform, reviewer, query);
  // These filters are slow, so one pass gives the page and the total. Without them, an index gives the page.
  const inOnePass = query.search || query.stage || query.stuck ? sql<number>`(count(*) over ())::int` : undefined;
  const page = await selectIds(db, matches, inOnePass).limit(query.limit).offset(offsetOf(query));
  const total = page[0]?.total ?? (page.length === 0 && query.page === 1 ? 0 : await countMatching(db, matches));
  return toPage(
    await readProgress(
      platform,
      page.map(({ id }) => id),
    ),
    total,
    query,
  );
}

export async function suppliersAsCsv(
  platform: Platform,
  reviewer: StaffCaller,
  filters: SupplierFilters,
): Promise<FileAnswer> {
  const now = platform.clock();
  const ids = (await selectIds(platform.db, await conditionOf(platform, reviewer, filters))).map(({ id }) => id);
  await platform.transact(async ({ audit }) =>
    audit(reviewer.email, 'suppliers.downloaded', 'suppliers', { rows: ids.length }),
  );
  async function* pages(): AsyncGenerator<SupplierProgress[]> {
    for (let first = 0; first < ids.length; first += ROWS_PER_QUERY)
      yield await readProgress(platform, ids.slice(first, first + ROWS_PER_QUERY));
  }
  const columns: CsvColumns<SupplierProgress> = {
    Company: (row) => row.companyName,
    Contact: (row) => row.email,
    Country: (row) => row.countryName,
    Stage: (row) => STAGE_LABELS[row.stage],
    Stuck: (row) => (row.stuck ? 'yes' : 'no'),
    Deactivated: (row) => (row.deactivated ? 'yes' : 'no'),
    'Last progress (UTC)': (row) => row.lastProgressAt,
    'Last call (UTC)': (row) => row.lastCallAt,
    'Steps passed': (row) => row.steps?.passed,
    Steps: (row) => row.steps?.total,
    'Most common error': (row) => row.mostCommonError,
    'Interface versions': (row) => row.interfaceVersions.join(' '),
    'Ending versions': (row) => row.endingVersions.map((ending) => describeEnding(ending, now)).join(', '),
    'Last reminder (UTC)': (row) => row.remindedAt,
  };
  return csvFile('suppliers', columns, pages());
}
