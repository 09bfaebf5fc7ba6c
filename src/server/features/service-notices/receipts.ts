// A supplier's side of the service notices.
import { and, desc, eq, isNull, type SQL } from 'drizzle-orm';
import { fullName } from '../../../contract/company.ts';
import { found } from '../../../contract/errors.ts';
import type { Db } from '../../platform/database/database.ts';
import type { SupplierCaller } from '../../platform/http/endpoint.ts';
import type { Transaction } from '../../platform/transact.ts';
import { accountOfUser } from '../accounts/account.ts';
import { recordActivity } from '../accounts/record-activity.ts';
import { countries } from '../site/tables.ts';
import { noticeReceipts, serviceNotices } from './tables.ts';

const { id, title, content, sentAt, withdrawnAt } = serviceNotices;
const { acknowledgedAt, acknowledgedBy } = noticeReceipts;

export const IS_OPEN = isNull(acknowledgedAt);

/** Newest first. A withdrawn notice is left out. */
export function noticesOf(db: Db, supplierId: string, matches?: SQL) {
  return db
    .select({ id, countryName: countries.name, title, content, sentAt, acknowledgedAt, acknowledgedBy })
    .from(noticeReceipts)
    .innerJoin(serviceNotices, eq(id, noticeReceipts.noticeId))
    .innerJoin(countries, eq(countries.code, serviceNotices.country))
    .where(and(eq(noticeReceipts.supplierId, supplierId), isNull(withdrawnAt), matches))
    .orderBy(desc(sentAt), desc(id));
}

/** If a colleague was first, the colleague's name stays. */
export async function acknowledge(transaction: Transaction, caller: SupplierCaller, noticeId: string): Promise<void> {
  const { tx, now, publish } = transaction;
  const notice = found((await noticesOf(tx, caller.supplierId, eq(id, noticeId)))[0], 'Service notice');
  const changed = await tx
    .update(noticeReceipts)
    .set({ acknowledgedAt: now, acknowledgedBy: fullName((await accountOfUser(tx, caller.userId)).user) })
    .where(and(eq(noticeReceipts.noticeId, noticeId), eq(noticeReceipts.supplierId, caller.supplierId), IS_OPEN))
    .returning();
  if (changed.length === 0) return;
  recordActivity(transaction, caller, 'notice.acknowledged', { name: notice.title });
  for (const audience of [caller.supplierId, 'staff']) publish(audience, 'notices');
}

export async function removeNoticeReceipts(tx: Db, supplierId: string): Promise<void> {
  await tx.delete(noticeReceipts).where(eq(noticeReceipts.supplierId, supplierId));
}
