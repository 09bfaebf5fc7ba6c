import { and, desc, eq, gte, inArray, sql } from 'drizzle-orm';
import type { z } from 'zod';
import { ApiError } from '../../../contract/errors.ts';
import type { supplierRoutes } from '../../../contract/suppliers.ts';
import type { StaffCaller } from '../../platform/http/endpoint.ts';
import type { Platform } from '../../platform/platform.ts';
import { dailyFailures } from '../../sandbox/tables.ts';
import { accountOfContact, peopleOf } from '../accounts/account.ts';
import { baselineColumns, ownedBy, reviewedBy } from '../baseline/baseline.ts';
import { baselines } from '../baseline/tables.ts';
import { registrationsSeenBy } from '../registration/find-registrations.ts';
import { countries } from '../site/tables.ts';
import { reviewedBy as requestsSeenBy } from '../support/find-requests.ts';
import { supportRequests } from '../support/tables.ts';
import { mostCommonCauses, mostCommonErrors } from './failures.ts';
import { firstErrorDay, readProgress } from './read-progress.ts';
import { remindersOf } from './reminders.ts';
import { stepsOf } from './steps.ts';

const NEWEST = 50;
const MOST_COMMON = 5;

export async function readSupplier(
  platform: Platform,
  reviewer: StaffCaller,
  supplierId: string,
): Promise<z.output<typeof supplierRoutes.one.response>> {
  const { db, clock } = platform;
  const registrations = await registrationsSeenBy(db, reviewer, supplierId);
  if (registrations.length === 0) throw new ApiError(404, 'Supplier not found.');
  const accepted = registrations.filter(({ status }) => status === 'ACCEPTED').map(({ id }) => id);
  const tested = await db
    .select({ ...baselineColumns, countryName: countries.name })
    .from(baselines)
    .innerJoin(countries, eq(countries.code, baselines.country))
    .where(and(ownedBy({ supplierId }), reviewedBy(reviewer)))
    .orderBy(desc(baselines.updatedAt))
    .limit(NEWEST);
  const steps = await stepsOf(
    platform,
    tested.map(({ id }) => id),
  );
  const { id, reference, status, createdAt, form, number } = supportRequests;
  const requests = await db
    .select({ id, reference, status, createdAt, reason: sql<string>`${form} ->> 'reason'` })
    .from(supportRequests)
    .where(and(eq(supportRequests.supplierId, supplierId), requestsSeenBy(reviewer)))
    .orderBy(desc(number))
    .limit(NEWEST);
  // The sandbox belongs to no country. Its totals are for the countries that have accepted the supplier.
  const isRecent = and(
    inArray(dailyFailures.accountId, accepted.length > 0 ? [supplierId] : []),
    gte(dailyFailures.day, firstErrorDay(clock())),
  );
  return {
    ...(await accountOfContact(db, supplierId)).supplier,
    people: await peopleOf(db, supplierId),
    registrations,
    progress: await readProgress(platform, accepted),
    baselines: tested.map((baseline) => ({ ...baseline, steps: steps.get(baseline.id) ?? null })),
    requests,
    reminders: (await remindersOf(db, accepted)).slice(0, NEWEST),
    errors: (await mostCommonErrors(db, isRecent)).slice(0, MOST_COMMON),
    causes: (await mostCommonCauses(db, isRecent)).slice(0, MOST_COMMON),
  };
}
