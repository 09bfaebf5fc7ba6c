import { boolean, integer, pgTable, text, uuid } from 'drizzle-orm/pg-core';
import type { DocumentCategory, DocumentType, Release } from '../../../contract/vocabulary.ts';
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
  retired: boolean().notNull().default(false),
  docPublishedAt: time().notNull(),
});
