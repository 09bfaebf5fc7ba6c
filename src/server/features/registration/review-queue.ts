import { and, asc, count, eq, getTableColumns, ne, or, type SQL, sql } from 'drizzle-orm';
import type { z } from 'zod';
import { found } from '../../../contract/errors.ts';
import { offsetOf, toPage } from '../../../contract/paging.ts';
import type { registrationReviewRoutes } from '../../../contract/registration-review.ts';
import { type Db, only } from '../../platform/database/database.ts';
import { containsText } from '../../platform/database/text-search.ts';
import type { StaffCaller } from '../../platform/http/endpoint.ts';
import { accountOfContact, IS_CONTACT, toApplicant } from '../accounts/account.ts';
import { suppliers, users } from '../accounts/tables.ts';
import { assigneeOf, isAssignedTo } from '../assignments/assignments.ts';
import { askedAtOf, isWaitingFor, startWithoutPauses } from '../conversation/pauses.ts';
import { countries } from '../site/tables.ts';
import { withinCountriesOf } from '../staff/scope.ts';
import { applicationRevision } from './application-revision.ts';
import { duplicateSignsOf } from './duplicate-signs.ts';
import { registrations } from './tables.ts';
import { changesSeenBy } from './track-changes.ts';

type Routes = typeof registrationReviewRoutes;

const MAX_DUPLICATES = 10;
const contactName = sql<string>`${users.firstName} || ' ' || ${users.lastName}`;

function queueItems(db: Db, reviewer: StaffCaller, condition: SQL | undefined, shares = sql<string[]>`null`) {
  const { email } = users;
  const { companyName, deactivatedAt } = suppliers;
  return db
    .select({
      ...getTableColumns(registrations),
      countryName: countries.name,
      email,
      companyName,
      contactName,
      deactivatedAt,
      shares,
      assignee: assigneeOf(registrations),
      askedAt: askedAtOf(registrations),
    })
    .from(registrations)
    .innerJoin(countries, eq(countries.code, registrations.country))
    .innerJoin(suppliers, eq(suppliers.id, registrations.supplierId))
    .innerJoin(users, IS_CONTACT)
    .where(and(withinCountriesOf(reviewer, registrations.country), condition))
    .orderBy(asc(startWithoutPauses(registrations.id, registrations.appliedAt)), asc(registrations.number));
}

function matchesWords(search: string | undefined): SQL | undefined {
  const products = sql`(select string_agg(product ->> 'productName', ' ') from jsonb_array_elements(${registrations.software}) product)`;
  return containsText([suppliers.companyName, contactName, users.email, products], search);
}

export async function readQueue(
  db: Db,
  reviewer: StaffCaller,
  query: z.output<Routes['queue']['q']>,
): Promise<z.output<Routes['queue']['response']>> {
  const matches = and(
    query.status && eq(registrations.status, query.status),
    query.country ? eq(registrations.country, query.country) : undefined,
    query.mine ? isAssignedTo(registrations, reviewer) : undefined,
    query.waitingFor && isWaitingFor(registrations, query.waitingFor),
    matchesWords(query.search),
  );
  const docs = await queueItems(db, reviewer, matches).limit(query.limit).offset(offsetOf(query));
  const { total } = only(
    await db
      .select({ total: count() })
      .from(registrations)
      .innerJoin(suppliers, eq(suppliers.id, registrations.supplierId))
      .innerJoin(users, IS_CONTACT)
      .where(and(withinCountriesOf(reviewer, registrations.country), matches)),
  );
  return toPage(docs, total, query);
}

export async function readApplication(
  db: Db,
  reviewer: StaffCaller,
  id: string,
): Promise<z.output<Routes['one']['response']>> {
  const item = found((await queueItems(db, reviewer, eq(registrations.id, id)))[0], 'Registration');
  const account = await accountOfContact(db, item.supplierId);
  const signs = duplicateSignsOf(toApplicant(account));
  const shares = sql<string[]>`to_jsonb(array_remove(array[${sql.join(
    signs.map(([label, test]) => sql`case when ${test} then ${label}::text end`),
    sql`, `,
  )}], null))`;
  const isPossibleDuplicate = and(ne(registrations.supplierId, item.supplierId), or(...signs.map(([, test]) => test)));
  return {
    ...item,
    applicant: toApplicant(account),
    revision: applicationRevision(item, account),
    termsVersion: account.user.termsVersion,
    termsAcceptedAt: account.user.termsAcceptedAt,
    changes: await changesSeenBy(db, item.supplierId, item.country),
    duplicates: await queueItems(db, reviewer, isPossibleDuplicate, shares).limit(MAX_DUPLICATES),
  };
}
