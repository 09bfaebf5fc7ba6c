// The console's side of the service notices.
import { and, asc, desc, eq, getTableColumns, not, type SQL, sql } from 'drizzle-orm';
import type { z } from 'zod';
import { found } from '../../../contract/errors.ts';
import { FIRST_PAGE, offsetOf, type Page, type PageRequest, toPage } from '../../../contract/paging.ts';
import type { serviceNoticeRoutes } from '../../../contract/service-notices.ts';
import type { Db } from '../../platform/database/database.ts';
import { type CsvColumns, csvFile } from '../../platform/formats/csv.ts';
import type { FileAnswer, StaffCaller } from '../../platform/http/endpoint.ts';
import { countJobsOf, progressOfMailing } from '../../platform/jobs/item-jobs.ts';
import { IS_CONTACT } from '../accounts/account.ts';
import { suppliers, users } from '../accounts/tables.ts';
import { countries } from '../site/tables.ts';
import { withinCountriesOf } from '../staff/scope.ts';
import { IS_OPEN } from './receipts.ts';
import { noticeReceipts, serviceNotices } from './tables.ts';

type Routes = typeof serviceNoticeRoutes;
type SentNotice = z.output<Routes['one']['response']>;
type Receipt = z.output<Routes['receipts']['response']>['docs'][number];

const counted = (what: SQL): SQL<number> =>
  sql`(select count(${what})::int from ${noticeReceipts} where notice_id = ${serviceNotices.id})`;

export async function listNotices(
  db: Db,
  reviewer: StaffCaller,
  page: PageRequest,
  only?: SQL,
): Promise<Page<SentNotice>> {
  const matches = and(withinCountriesOf(reviewer, serviceNotices.country), only);
  const rows = await db
    .select({
      ...getTableColumns(serviceNotices),
      countryName: countries.name,
      suppliers: counted(sql`*`),
      acknowledged: counted(sql`acknowledged_at`),
    })
    .from(serviceNotices)
    .innerJoin(countries, eq(countries.code, serviceNotices.country))
    .where(matches)
    .orderBy(desc(serviceNotices.sentAt), desc(serviceNotices.id))
    .limit(page.limit)
    .offset(offsetOf(page));
  const jobs = await countJobsOf(
    db,
    rows.map(({ id }) => id),
  );
  const docs = rows.map(({ recipients, mailed, ...notice }) => ({
    ...notice,
    mails: progressOfMailing(recipients, mailed, jobs.get(notice.id)),
  }));
  return toPage(docs, await db.$count(serviceNotices, matches), page);
}

export async function findNotice(db: Db, reviewer: StaffCaller, id: string): Promise<SentNotice> {
  return found((await listNotices(db, reviewer, FIRST_PAGE, eq(serviceNotices.id, id))).docs[0], 'Service notice');
}

const RECEIPT_COLUMNS: CsvColumns<Receipt> = {
  Company: (row) => row.companyName,
  Contact: (row) => row.email,
  'Acknowledged (UTC)': (row) => row.acknowledgedAt,
  'Acknowledged by': (row) => row.acknowledgedBy,
};

export async function listReceipts(
  db: Db,
  notice: SentNotice,
  query: z.output<Routes['receipts']['query']>,
): Promise<Page<Receipt> | FileAnswer> {
  const { supplierId, acknowledgedAt, acknowledgedBy } = noticeReceipts;
  const matches = and(
    eq(noticeReceipts.noticeId, notice.id),
    query.acknowledged && (query.acknowledged === 'true' ? not(IS_OPEN) : IS_OPEN),
  );
  const receipts = db
    .select({ supplierId, companyName: suppliers.companyName, email: users.email, acknowledgedAt, acknowledgedBy })
    .from(noticeReceipts)
    .innerJoin(suppliers, eq(suppliers.id, supplierId))
    .innerJoin(users, IS_CONTACT)
    .where(matches)
    .orderBy(asc(sql`lower(${suppliers.companyName})`), asc(supplierId));
  if (query.format === 'csv') return csvFile('acknowledgements', RECEIPT_COLUMNS, [await receipts]);
  return toPage(
    await receipts.limit(query.limit).offset(offsetOf(query)),
    await db.$count(noticeReceipts, matches),
    query,
  );
}
