import { boolean, index, integer, jsonb, pgTable, text, uuid } from 'drizzle-orm/pg-core';
import type { StaffRole } from '../../../contract/vocabulary.ts';
import { bytes, id, time } from '../../platform/database/columns.ts';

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
  /** The secret of the authenticator app. */
  sealedAuthenticator: bytes(),
  /** No code of this 30-second step, or of an earlier one, counts again. */
  lastCodeStep: integer().notNull().default(0),
  recoveryCodeHashes: jsonb().$type<string[]>().notNull().default([]),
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
    /** A demo's sign-ins have none, and so do not count once its data is served. */
    hasSecondFactor: boolean().notNull(),
    signedInAt: time().notNull(),
    lastUsedAt: time().notNull(),
  },
  (table) => [index().on(table.staffId)],
);
