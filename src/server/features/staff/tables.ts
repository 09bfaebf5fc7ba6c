import { boolean, index, jsonb, pgTable, text, uuid } from 'drizzle-orm/pg-core';
import type { StaffRole } from '../../../contract/vocabulary.ts';
import { id, time } from '../../platform/database/columns.ts';

export const staff = pgTable('staff', {
  id: id(),
  email: text().notNull().unique(),
  name: text().notNull(),
  title: text(),
  role: text().$type<StaffRole>().notNull(),
  /** An administrator reviews every country, whatever stands here. */
  countries: jsonb().$type<string[]>().notNull(),
  /** Null until the invitation is taken up. */
  passwordHash: text(),
  invitationHash: text().unique(),
  invitationExpiresAt: time(),
  disabled: boolean().notNull().default(false),
  lastSignIn: time(),
  createdAt: time().notNull(),
});

export const staffSessions = pgTable(
  'staff_sessions',
  {
    tokenHash: text().primaryKey(),
    staffId: uuid()
      .notNull()
      .references(() => staff.id, { onDelete: 'cascade' }),
    signedInAt: time().notNull(),
    lastUsedAt: time().notNull(),
  },
  (table) => [index().on(table.staffId)],
);
