import { sql } from 'drizzle-orm';
import { bigint, boolean, index, pgTable, text, uniqueIndex, uuid } from 'drizzle-orm/pg-core';
import { id, time } from '../../platform/database/columns.ts';

/** A baseline or a registration. Its owner calls `removeConversations` when it deletes it. */
const item = () => uuid().notNull();

export const comments = pgTable(
  'comments',
  {
    id: id(),
    /** Only for sorting. Its gaps would tell of internal notes, so it is never shown. */
    number: bigint({ mode: 'number' }).generatedByDefaultAsIdentity(),
    itemId: item(),
    side: text().$type<'SUPPLIER' | 'STAFF'>().notNull(),
    /** No foreign key, because that person may have left. The name then stays. */
    authorId: uuid().notNull(),
    authorName: text().notNull(),
    text: text().notNull(),
    testCase: text(),
    step: text(),
    internal: boolean().notNull(),
    /** Set for a question. */
    pauseId: uuid(),
    at: time().notNull(),
  },
  (table) => [index().on(table.itemId, table.number)],
);

/** The periods in which a review waited for the supplier's answer. */
export const reviewPauses = pgTable(
  'review_pauses',
  {
    id: id(),
    itemId: item(),
    startedAt: time().notNull(),
    endedAt: time(),
  },
  (table) => [
    index().on(table.itemId),
    uniqueIndex('review_pauses_open').on(table.itemId).where(sql`ended_at is null`),
  ],
);
