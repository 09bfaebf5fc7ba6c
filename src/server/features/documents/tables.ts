import { boolean, integer, jsonb, pgTable, text, uuid } from 'drizzle-orm/pg-core';
import type { DocumentCategory, DocumentType, Release } from '../../../contract/vocabulary.ts';
import type { Section } from '../../../domain/help-search.ts';
import { time } from '../../platform/database/columns.ts';
import { shippedItemColumns } from '../../platform/database/shipped-columns.ts';

export const documents = pgTable('documents', {
  ...shippedItemColumns(),
  docType: text().$type<DocumentType>().notNull(),
  docCategory: text().$type<DocumentCategory>().notNull(),
  docTitle: text().notNull(),
  docDescription: text(),
  relatedRelease: text().$type<Release>().notNull(),
  sortingPriority: integer().notNull(),
  fileId: uuid().notNull(),
  fileName: text().notNull(),
  mediaType: text().notNull(),
  docSize: integer().notNull(),
  /** An empty list means every country. */
  countries: jsonb().$type<string[]>().notNull().default([]),
  /** The text of a file that the portal has rendered, for the search. An upload has none. */
  sections: jsonb().$type<Section[]>().notNull().default([]),
  retired: boolean().notNull().default(false),
  docPublishedAt: time().notNull(),
});
