import { boolean, integer, jsonb, pgTable, primaryKey, text } from 'drizzle-orm/pg-core';
import type { BaselineRule, LegalTextKind } from '../../../contract/vocabulary.ts';
import { id, time } from '../../platform/database/columns.ts';

export const countries = pgTable('countries', {
  id: id(),
  code: text().notNull().unique(),
  name: text().notNull(),
  offered: boolean().notNull(),
  baseline: text().$type<BaselineRule>().notNull(),
  chapter8Required: boolean('chapter8_required').notNull(),
  nams: boolean().notNull(),
  phone: text(),
  serviceTime: text(),
  iqeEndpoint: text(),
  productionEndpoint: text(),
  createdAt: time().notNull(),
  updatedAt: time().notNull(),
});

/** Every version stays, because consent refers to one. */
export const legalTexts = pgTable(
  'legal_texts',
  {
    kind: text().$type<LegalTextKind>().notNull(),
    version: integer().notNull(),
    markdown: text().notNull(),
    /** A demo's sample text, once its data is served. */
    withdrawn: boolean().notNull().default(false),
    createdAt: time().notNull(),
  },
  (table) => [primaryKey({ columns: [table.kind, table.version] })],
);

export const settings = pgTable('settings', {
  name: text().primaryKey(),
  value: jsonb().$type<object>().notNull(),
});
