// Audit rows store ids and codes. Names are looked up when reading, so they disappear when an account is deleted.
import { and, desc, eq, getTableColumns, gte, lte, type SQL, sql } from 'drizzle-orm';
import type { PgColumn } from 'drizzle-orm/pg-core';
import { type AuditEntry, type AuditSearch, DETAIL_LABELS } from '../../../contract/audit.ts';
import { offsetOf, type Page, toPage } from '../../../contract/paging.ts';
import type { Db } from '../../platform/database/database.ts';
import { containsText } from '../../platform/database/text-search.ts';
import { auditTrail } from '../../platform/tables.ts';
import { suppliers } from '../accounts/tables.ts';
import { baselines } from '../baseline/tables.ts';
import { certificates } from '../certificates/tables.ts';
import { registrations } from '../registration/tables.ts';
import { countries } from '../site/tables.ts';
import { ADDRESS_HOLDERS } from '../staff/former-addresses.ts';

const { id, at, actor, action, subject, details } = auditTrail;

/** What a supplier owns, by its id. A registration names its products only since the newest application. */
const OWNED = sql`(
  select ${suppliers.id}::text as subject, ${suppliers.id} as supplier_id,
    null as product, null as country, null::timestamptz as product_since
  from ${suppliers}
  union all select ${registrations.id}::text, ${registrations.supplierId},
    (select string_agg(concat_ws(' ', item ->> 'productName', item ->> 'version'), ', ')
      from jsonb_array_elements(${registrations.software}) item),
    ${registrations.country}, ${registrations.appliedAt}
  from ${registrations}
  union all select ${baselines.id}::text, ${baselines.supplierId},
    concat_ws(' ', ${baselines.productName}, ${baselines.productVersion}), ${baselines.country}, null
  from ${baselines}
  union all select ${certificates.id}::text, ${certificates.supplierId},
    concat_ws(' ', ${certificates.claims} ->> 'productName', ${certificates.claims} ->> 'productVersion'),
    ${certificates.claims} ->> 'country', null
  from ${certificates} where ${certificates.supplierId} is not null
) as owned`;

function isHolder(alias: string, address: PgColumn): SQL {
  const holder = sql.identifier(alias);
  return sql`${holder}.address = ${address} and ${id} between ${holder}.first_id and coalesce(${holder}.last_id, ${id})`;
}

function labelOfDetail(name: string, labels: Record<string, string>): SQL {
  const cases = Object.entries(labels).map(([code, label]) => sql`when ${code}::text then ${label}::text`);
  return sql`case ${details} ->> ${name}::text ${sql.join(cases, sql` `)} end`;
}

const ACTOR_NAMES = [actor, sql`acting.name`, sql`acting.email`];
const ALL_NAMES = [
  ...ACTOR_NAMES,
  ...[action, subject, sql`${details}::text`, sql`affected.name`, sql`affected.email`],
  ...[suppliers.companyName, sql`owned.product`, countries.name],
  ...Object.entries(DETAIL_LABELS).map(([name, labels]) => labelOfDetail(name, labels)),
];

const ENTRY = {
  ...getTableColumns(auditTrail),
  id: sql<string>`${id}::text`,
  actorName: sql<string | null>`acting.name`,
  companyName: suppliers.companyName,
  product: sql<string | null>`case when ${at} >= coalesce(owned.product_since, ${at}) then owned.product end`,
  countryName: countries.name,
};

export async function searchTrail(db: Db, q: AuditSearch): Promise<Page<AuditEntry>> {
  const byNames = and(containsText(ALL_NAMES, q.search), containsText(ACTOR_NAMES, q.actor));
  const byColumns = and(
    q.action ? eq(action, q.action.toLowerCase()) : undefined,
    q.from && gte(at, q.from),
    q.to && lte(at, q.to),
  );
  const trail = db
    .select(ENTRY)
    .from(auditTrail)
    .leftJoin(OWNED, sql`owned.subject = ${subject}`)
    .leftJoin(suppliers, sql`${suppliers.id} = owned.supplier_id`)
    .leftJoin(countries, sql`${countries.code} = coalesce(${details} ->> 'country', owned.country)`)
    .leftJoin(sql`${ADDRESS_HOLDERS} as acting`, isHolder('acting', actor))
    .leftJoin(sql`${ADDRESS_HOLDERS} as affected`, isHolder('affected', subject))
    .where(and(byColumns, byNames));
  // Drizzle's builder changes in place, so the SQL for the count is taken before the page is added.
  const matching = sql`(${trail.getSQL()}) matching`;
  const docs = await trail.orderBy(desc(id)).limit(q.limit).offset(offsetOf(q));
  // A search by names reads the whole trail. A page that is only partly full is the last one, and so gives the total.
  if (docs.length < q.limit && (docs.length > 0 || q.page === 1)) return toPage(docs, offsetOf(q) + docs.length, q);
  const total = await (byNames ? db.$count(matching) : db.$count(auditTrail, byColumns));
  return toPage(docs, total, q);
}
