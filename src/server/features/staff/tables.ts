import { boolean, index, integer, jsonb, pgTable, text, uuid } from 'drizzle-orm/pg-core';
import type { StaffRole } from '../../../contract/vocabulary.ts';
import { bytes, id, time } from '../../platform/database/columns.ts';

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
  /** The secret of the authenticator app. */
  sealedAuthenticator: bytes(),
  /** The 30-second step of the last accepted code. Codes of this or an earlier step are refused. */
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
    /** Sign-ins from a demo have no second factor, so they are invalid when `serve` runs on the same database. */
    hasSecondFactor: boolean().notNull(),
    signedInAt: time().notNull(),
    lastUsedAt: time().notNull(),
  },
  (table) => [index().on(table.staffId)],
);
