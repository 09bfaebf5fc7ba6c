import { index, integer, pgTable, primaryKey, text, uuid } from 'drizzle-orm/pg-core';
import { id, time } from '../../platform/database/columns.ts';
import { suppliers } from '../accounts/tables.ts';
import { countries } from '../site/tables.ts';

export const serviceNotices = pgTable('service_notices', {
  id: id(),
  country: text()
    .notNull()
    .references(() => countries.code),
  title: text().notNull(),
  content: text().notNull(),
  sentBy: text().notNull(),
  sentAt: time().notNull(),
  withdrawnAt: time(),
  recipients: integer().notNull(),
  mailed: integer().notNull().default(0),
});

/** One row for each supplier that was accepted in the country when the notice was sent. */
export const noticeReceipts = pgTable(
  'notice_receipts',
  {
    noticeId: uuid()
      .notNull()
      .references(() => serviceNotices.id, { onDelete: 'cascade' }),
    supplierId: uuid()
      .notNull()
      .references(() => suppliers.id, { onDelete: 'cascade' }),
    acknowledgedAt: time(),
    /** The name stays when the person leaves. */
    acknowledgedBy: text(),
  },
  (table) => [primaryKey({ columns: [table.noticeId, table.supplierId] }), index().on(table.supplierId)],
);
