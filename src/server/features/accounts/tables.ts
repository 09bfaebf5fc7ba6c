import { sql } from 'drizzle-orm';
import { boolean, index, integer, jsonb, pgTable, text, uniqueIndex, uuid } from 'drizzle-orm/pg-core';
import type { CompanyDetails } from '../../../contract/company.ts';
import type { TeamRole } from '../../../contract/roles.ts';
import type { Salutation } from '../../../contract/vocabulary.ts';
import { id, time } from '../../platform/database/columns.ts';
import { secondFactorColumns } from '../second-factor/holder.ts';

/** A supplier is the company. It owns the packs, logs and baselines. */
export const suppliers = pgTable(
  'suppliers',
  {
    id: id(),
    companyName: text().notNull(),
    details: jsonb().$type<CompanyDetails>().notNull(),
    requiresSecondFactor: boolean().notNull().default(false),
    deactivatedAt: time(),
    createdAt: time().notNull(),
  },
  () => [index('suppliers_by_name').on(sql`lower(company_name)`, sql`id`)],
);

/** The people of the suppliers. A person belongs to one company. */
export const users = pgTable(
  'users',
  {
    id: id(),
    supplierId: uuid()
      .notNull()
      .references(() => suppliers.id, { onDelete: 'cascade' }),
    email: text().notNull().unique(),
    passwordHash: text().notNull(),
    ...secondFactorColumns(),
    role: text().$type<TeamRole>().notNull(),
    /** Each company has exactly one contact person, whom its reviewers see. */
    isContact: boolean().notNull(),
    salutation: text().$type<Salutation>(),
    firstName: text().notNull(),
    lastName: text().notNull(),
    confirmedAt: time(),
    newsletter: boolean().notNull(),
    termsVersion: integer().notNull(),
    termsAcceptedAt: time().notNull(),
    lastCountry: text(),
    lastSignIn: time(),
    createdAt: time().notNull(),
  },
  (table) => [
    index().on(table.supplierId),
    uniqueIndex('users_one_contact').on(table.supplierId).where(sql`is_contact`),
  ],
);

const user = () =>
  uuid()
    .notNull()
    .references(() => users.id, { onDelete: 'cascade' });

/** There is one row for each token. Switching the country adds a row to the same sign-in. */
export const sessions = pgTable(
  'sessions',
  {
    tokenHash: text().primaryKey(),
    downloadTokenHash: text().notNull().unique(),
    signInId: uuid().notNull(),
    userId: user(),
    country: text().notNull(),
    signedInAt: time().notNull(),
    lastUsedAt: time().notNull(),
  },
  (table) => [index().on(table.userId)],
);

export const apiTokens = pgTable(
  'api_tokens',
  {
    id: id(),
    userId: user(),
    name: text().notNull(),
    tokenHash: text().notNull().unique(),
    /** The country that was active when the token was created. */
    country: text().notNull(),
    createdAt: time().notNull(),
    lastUsedAt: time(),
  },
  (table) => [index().on(table.userId)],
);

export type LinkPurpose = 'confirm' | 'reset' | 'change-email';

export const mailedLinks = pgTable(
  'mailed_links',
  {
    tokenHash: text().primaryKey(),
    purpose: text().$type<LinkPurpose>().notNull(),
    userId: user(),
    sentTo: text().notNull(),
    expiresAt: time().notNull(),
  },
  (table) => [index().on(table.userId)],
);
