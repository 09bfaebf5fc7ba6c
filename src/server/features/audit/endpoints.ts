import { and, asc, count, desc, eq, getTableColumns, gte, ilike, lte, sql } from 'drizzle-orm';
import { type AuditEntry, type AuditSearch, auditRoutes } from '../../../contract/audit.ts';
import { offsetOf, type Page, toPage } from '../../../contract/paging.ts';
import { containing, type Db, only } from '../../platform/database/database.ts';
import { type Endpoint, endpoint } from '../../platform/http/endpoint.ts';
import type { Platform } from '../../platform/platform.ts';
import { auditTrail } from '../../platform/tables.ts';
import { suppliers } from '../accounts/tables.ts';
import { baselines } from '../baseline/tables.ts';
import { registrations } from '../registration/tables.ts';

const { id, at, actor, action, subject, details } = auditTrail;

/**
 * Audit rows store only ids. The company name is looked up when reading, so it disappears when the account is deleted.
 */
const COMPANIES = sql`(
  select ${suppliers.id}::text as subject, ${suppliers.companyName} as name from ${suppliers}
  union all select ${registrations.id}::text, ${suppliers.companyName}
    from ${registrations} join ${suppliers} on ${suppliers.id} = ${registrations.supplierId}
  union all select ${baselines.id}::text, ${suppliers.companyName}
    from ${baselines} join ${suppliers} on ${suppliers.id} = ${baselines.supplierId}
) as companies`;
const COMPANY_OF_SUBJECT = sql`companies.subject = ${subject}`;
const companyName = sql<string | null>`companies.name`;
const searchable = sql`concat_ws(' ', ${actor}, ${action}, ${subject}, ${details}::text, ${companyName})`;

async function searchTrail(db: Db, q: AuditSearch): Promise<Page<AuditEntry>> {
  const matches = and(
    ...(q.search?.split(' ') ?? []).map((word) => sql`${searchable} ilike ${containing(word)}`),
    q.actor ? ilike(actor, containing(q.actor)) : undefined,
    q.action ? eq(action, q.action.toLowerCase()) : undefined,
    q.from && gte(at, q.from),
    q.to && lte(at, q.to),
  );
  const docs = await db
    .select({ ...getTableColumns(auditTrail), id: sql<string>`${id}::text`, companyName })
    .from(auditTrail)
    .leftJoin(COMPANIES, COMPANY_OF_SUBJECT)
    .where(matches)
    .orderBy(desc(id))
    .limit(q.limit)
    .offset(offsetOf(q));
  const { total } = only(
    await db.select({ total: count() }).from(auditTrail).leftJoin(COMPANIES, COMPANY_OF_SUBJECT).where(matches),
  );
  return toPage(docs, total, q);
}

export function auditEndpoints({ db }: Platform): Endpoint[] {
  return [
    endpoint(auditRoutes.search, ({ q }) => searchTrail(db, q)),
    endpoint(auditRoutes.actions, async () =>
      (await db.selectDistinct({ action }).from(auditTrail).orderBy(asc(action))).map((row) => row.action),
    ),
  ];
}
