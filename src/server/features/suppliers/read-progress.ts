import { eq, inArray, type SQL, sql } from 'drizzle-orm';
import { ERROR_DAYS, type SupplierProgress } from '../../../contract/suppliers.ts';
import { after, DAY, isoDay } from '../../../domain/time.ts';
import { endingVersions, versionsOf } from '../../../domain/versions-in-use.ts';
import type { Platform } from '../../platform/platform.ts';
import { sandboxAccounts } from '../../sandbox/tables.ts';
import { IS_CONTACT } from '../accounts/account.ts';
import { suppliers, users } from '../accounts/tables.ts';
import { baselines } from '../baseline/tables.ts';
import { registrations } from '../registration/tables.ts';
import { countries } from '../site/tables.ts';
import { IS_TESTED, isStuck, LAST_PROGRESS, STAGE, testedBy } from './progress-rules.ts';
import { stepsOf } from './steps.ts';
import { reminders } from './tables.ts';

export const firstErrorDay = (now: Date): string => isoDay(after(now, -ERROR_DAYS * DAY));

const NEWEST_BASELINE = sql<string | null>`(select id from baselines
  where supplier_id = registrations.supplier_id and country = registrations.country order by updated_at desc, id limit 1)`;

function mostCommonError(now: Date): SQL<string | null> {
  return sql`(select name from daily_failures where account_id = registrations.supplier_id and kind = 'CODE'
    and day >= ${firstErrorDay(now)} group by name order by sum(count) desc, name limit 1)`;
}

/** The rows of these registrations, in their order. The cost depends on their number alone. */
export async function readProgress(platform: Platform, registrationIds: string[]): Promise<SupplierProgress[]> {
  const { db, clock } = platform;
  if (registrationIds.length === 0) return [];
  const now = clock();
  const isWanted = inArray(registrations.id, registrationIds);
  const wanted = await db
    .select({ supplierId: registrations.supplierId, baselineId: NEWEST_BASELINE })
    .from(registrations)
    .where(isWanted);
  const steps = await stepsOf(
    platform,
    wanted.flatMap(({ baselineId }) => baselineId ?? []),
  );
  const rows = await db
    .select({
      registrationId: registrations.id,
      id: suppliers.id,
      companyName: suppliers.companyName,
      email: users.email,
      country: countries.code,
      countryName: countries.name,
      requirements: countries.requirements,
      stage: STAGE,
      deactivated: sql<boolean>`${suppliers.deactivatedAt} is not null`,
      stuck: isStuck(now),
      lastProgressAt: sql`${LAST_PROGRESS}`.mapWith(registrations.appliedAt),
      lastCallAt: sandboxAccounts.lastCallAt,
      inUse: sandboxAccounts.versionsInUse,
      baselineId: NEWEST_BASELINE,
      mostCommonError: mostCommonError(now),
      remindedAt: sql`(select max(at) from reminders where registration_id = registrations.id)`.mapWith(reminders.at),
    })
    .from(registrations)
    .innerJoin(suppliers, eq(suppliers.id, registrations.supplierId))
    .innerJoin(users, IS_CONTACT)
    .innerJoin(countries, eq(countries.code, registrations.country))
    .leftJoin(sandboxAccounts, eq(sandboxAccounts.id, registrations.supplierId))
    .leftJoin(
      testedBy(
        inArray(
          baselines.supplierId,
          wanted.map(({ supplierId }) => supplierId),
        ),
      ),
      IS_TESTED,
    )
    .where(isWanted);
  return rows
    .sort((one, other) => registrationIds.indexOf(one.registrationId) - registrationIds.indexOf(other.registrationId))
    .map(({ inUse, requirements, baselineId, ...row }) => {
      const interfaceVersions = versionsOf(inUse ?? {});
      return {
        ...row,
        steps: steps.get(baselineId ?? '') ?? null,
        interfaceVersions,
        endingVersions: endingVersions(interfaceVersions, requirements),
      };
    });
}
