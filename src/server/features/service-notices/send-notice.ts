import { and, eq, gt, isNull } from 'drizzle-orm';
import type { z } from 'zod';
import { ApiError, found } from '../../../contract/errors.ts';
import type { serviceNoticeRoutes } from '../../../contract/service-notices.ts';
import { after, DAY } from '../../../domain/time.ts';
import { type Db, only } from '../../platform/database/database.ts';
import { insertRows } from '../../platform/database/insert-rows.ts';
import type { StaffCaller } from '../../platform/http/endpoint.ts';
import { cancelJobsOf } from '../../platform/jobs/item-jobs.ts';
import type { Transaction } from '../../platform/transact.ts';
import { suppliers, users } from '../accounts/tables.ts';
import { registrations } from '../registration/tables.ts';
import { findCountry, isCountryOf } from '../site/countries.ts';
import { countries } from '../site/tables.ts';
import { withinCountriesOf } from '../staff/scope.ts';
import { noticeJob } from './deliver-notice.ts';
import { noticeReceipts, serviceNotices } from './tables.ts';

interface Audience {
  supplierIds: string[];
  people: { id: string; email: string }[];
}

/** Every person of every active supplier that the country has accepted, subscribed or not. */
export async function audienceOf(db: Db, reviewer: StaffCaller, country: string): Promise<Audience> {
  if (!isCountryOf(reviewer, country)) throw new ApiError(404, 'Country not found.');
  await findCountry(db, country);
  const people = await db
    .select({ id: users.id, email: users.email, supplierId: users.supplierId })
    .from(registrations)
    .innerJoin(suppliers, eq(suppliers.id, registrations.supplierId))
    .innerJoin(users, eq(users.supplierId, suppliers.id))
    .where(
      and(eq(registrations.country, country), eq(registrations.status, 'ACCEPTED'), isNull(suppliers.deactivatedAt)),
    );
  return { people, supplierIds: [...new Set(people.map(({ supplierId }) => supplierId))] };
}

export async function sendNotice(
  { tx, now, audit, enqueue, publish }: Transaction,
  reviewer: StaffCaller,
  { country, title, content }: z.output<typeof serviceNoticeRoutes.send.body>,
): Promise<{ id: string; isRepeat: boolean }> {
  // If the portal's answer is lost, the reviewer sends the same notice again. The lock makes it wait for the first.
  await tx.select({ id: countries.id }).from(countries).where(eq(countries.code, country)).for('no key update');
  const { people, supplierIds } = await audienceOf(tx, reviewer, country);
  const isSame = and(
    eq(serviceNotices.country, country),
    eq(serviceNotices.title, title),
    eq(serviceNotices.content, content),
    gt(serviceNotices.sentAt, after(now, -DAY)),
    isNull(serviceNotices.withdrawnAt),
  );
  const [same] = await tx.select({ id: serviceNotices.id }).from(serviceNotices).where(isSame);
  if (same) return { id: same.id, isRepeat: true };
  if (people.length === 0) throw new ApiError(409, 'This country has no active supplier, so the notice was not sent.');
  const values = { country, title, content, sentBy: reviewer.name, sentAt: now, recipients: people.length };
  const { id: noticeId } = only(await tx.insert(serviceNotices).values(values).returning());
  const unread = { noticeId, acknowledgedAt: null, acknowledgedBy: null };
  await tx.execute(
    insertRows(
      noticeReceipts,
      supplierIds.map((supplierId) => ({ ...unread, supplierId })),
    ),
  );
  for (const { id, email } of people) enqueue(noticeJob, { noticeId, userId: id, to: email }, noticeId);
  audit(reviewer.email, 'notice.sent', noticeId, { title, country, recipients: people.length });
  publish('everyone', 'notices');
  return { id: noticeId, isRepeat: false };
}

export async function withdrawNotice(
  { tx, now, audit, publish }: Transaction,
  reviewer: StaffCaller,
  id: string,
): Promise<void> {
  const isThis = and(eq(serviceNotices.id, id), withinCountriesOf(reviewer, serviceNotices.country));
  const { title, country, withdrawnAt } = found(
    (await tx.select().from(serviceNotices).where(isThis))[0],
    'Service notice',
  );
  if (withdrawnAt) return;
  // The jobs come first, because a job that ends holds its own row and then counts its mail in the notice's row.
  await cancelJobsOf(tx, id);
  await tx.update(serviceNotices).set({ withdrawnAt: now }).where(isThis);
  audit(reviewer.email, 'notice.withdrawn', id, { title, country });
  publish('everyone', 'notices');
}
