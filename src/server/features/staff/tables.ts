import { boolean, index, jsonb, pgTable, text, uuid } from 'drizzle-orm/pg-core';
import type { StaffRole } from '../../../contract/vocabulary.ts';
import { id, time } from '../../platform/database/columns.ts';
import { secondFactorColumns } from '../second-factor/holder.ts';

export const staff = pgTable('staff', {
  id: id(),
  email: text().notNull().unique(),
  name: text().notNull(),
  title: text(),
  role: text().$type<StaffRole>().notNull(),
  /** Ignored for an administrator, who reviews every country. */
  countries: jsonb().$type<string[]>().notNull(),
  /** Those of a reviewer's countries whose requirements it may edit. An administrator may edit all. */
  editsRequirementsOf: jsonb().$type<string[]>().notNull().default([]),
  /** Null until the invitation is accepted. */
  passwordHash: text(),
  ...secondFactorColumns(),
  invitationHash: text().unique(),
  invitationExpiresAt: time(),
  disabled: boolean().notNull().default(false),
  lastSignIn: time(),
  createdAt: time().notNull(),
});
export type Member = typeof staff.$inferSelect;

export const staffSessions = pgTable(
  'staff_sessions',
  {
    tokenHash: text().primaryKey(),
    staffId: uuid()
      .notNull()
      .references(() => staff.id, { onDelete: 'cascade' }),
    /** Sign-ins from a demo have no second factor, so they are invalid when `serve` runs on the same database. */
    hasSecondFactor: boolean().notNull(),
    signedInAt: time().notNull(),
    lastUsedAt: time().notNull(),
  },
  (table) => [index().on(table.staffId)],
);
