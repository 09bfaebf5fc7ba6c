import { bigint, index, jsonb, pgTable, text, unique, uuid } from 'drizzle-orm/pg-core';
import type { Product } from '../../../contract/company.ts';
import type { RejectionReason } from '../../../contract/errors.ts';
import type { PastDecision } from '../../../contract/registration-review.ts';
import type { CountryStatus } from '../../../contract/vocabulary.ts';
import { id, time } from '../../platform/database/columns.ts';
import { suppliers } from '../accounts/tables.ts';
import { countries } from '../site/tables.ts';

/** `appliedAt` is set when the supplier applies again, because the row then holds the time of the new application. */
type StoredDecision = PastDecision & { appliedAt?: string };

/** There is one row for each supplier and software country. Applying again reuses the row and keeps its decisions. */
export const registrations = pgTable(
  'registrations',
  {
    id: id(),
    /** Sorts registrations that were made at the same time. */
    number: bigint({ mode: 'number' }).generatedByDefaultAsIdentity(),
    supplierId: uuid()
      .notNull()
      .references(() => suppliers.id, { onDelete: 'cascade' }),
    country: text()
      .notNull()
      .references(() => countries.code),
    status: text().$type<CountryStatus>().notNull(),
    software: jsonb().$type<Product[]>().notNull(),
    furtherRemarks: text(),
    reason: text().$type<RejectionReason>(),
    message: text(),
    decisions: jsonb().$type<StoredDecision[]>().notNull().default([]),
    appliedAt: time().notNull(),
    decidedAt: time(),
  },
  (table) => [unique().on(table.supplierId, table.country), index().on(table.status, table.appliedAt)],
);

/** What reviewers see of the changes to a company. The values are in words. */
export const companyChanges = pgTable(
  'company_changes',
  {
    id: bigint({ mode: 'number' }).primaryKey().generatedByDefaultAsIdentity(),
    supplierId: uuid()
      .notNull()
      .references(() => suppliers.id, { onDelete: 'cascade' }),
    /** Set for a change that only this country's reviewers may see. */
    country: text(),
    label: text().notNull(),
    before: text().notNull(),
    after: text().notNull(),
    at: time().notNull(),
  },
  (table) => [index().on(table.supplierId, table.id)],
);
