import { boolean, integer, jsonb, pgTable, primaryKey, text } from 'drizzle-orm/pg-core';
import type { BaselineRule, LegalTextKind } from '../../../contract/vocabulary.ts';
import { DEFAULT_REQUIREMENTS, type Requirements } from '../../../domain/checks/requirements.ts';
import { id, time } from '../../platform/database/columns.ts';

export const countries = pgTable('countries', {
  id: id(),
  code: text().notNull().unique(),
  name: text().notNull(),
  offered: boolean().notNull(),
  baseline: text().$type<BaselineRule>().notNull(),
  chapter8Required: boolean('chapter8_required').notNull(),
  nams: boolean().notNull(),
  requirements: jsonb().$type<Requirements>().notNull().default(DEFAULT_REQUIREMENTS),
  phone: text(),
  serviceTime: text(),
  iqeEndpoint: text(),
  productionEndpoint: text(),
  createdAt: time().notNull(),
  updatedAt: time().notNull(),
});

/** Every version is kept, because each consent refers to a version. */
export const legalTexts = pgTable(
  'legal_texts',
  {
    kind: text().$type<LegalTextKind>().notNull(),
    version: integer().notNull(),
    markdown: text().notNull(),
    /** Set for a demo's sample text when `serve` starts on the same database. */
    withdrawn: boolean().notNull().default(false),
    createdAt: time().notNull(),
  },
  (table) => [primaryKey({ columns: [table.kind, table.version] })],
);

export const settings = pgTable('settings', {
  name: text().primaryKey(),
  value: jsonb().$type<object>().notNull(),
});
