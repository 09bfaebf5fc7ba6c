import { index, pgTable, uuid } from 'drizzle-orm/pg-core';
import { staff } from '../staff/tables.ts';

export const assignments = pgTable(
  'assignments',
  {
    /** A registration, a baseline or a support request. Its owner calls `removeAssignments` when it deletes it. */
    itemId: uuid().primaryKey(),
    staffId: uuid()
      .notNull()
      .references(() => staff.id, { onDelete: 'cascade' }),
  },
  (table) => [index().on(table.staffId)],
);
