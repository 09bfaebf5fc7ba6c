import { bigint, boolean, integer, pgTable, text, uuid } from 'drizzle-orm/pg-core';
import type { DocumentCategory, DocumentType, Release } from '../../../contract/vocabulary.ts';
import { id, time } from '../../platform/database/columns.ts';

export const documents = pgTable('documents', {
  id: id(),
  /** Identifies a shipped document across releases. */
  guid: text().notNull().unique(),
  shippedDigest: text(),
  /** Set once staff have changed the document. Upgrades do not overwrite it after that. */
  edited: boolean().notNull(),
  number: bigint({ mode: 'number' }).generatedByDefaultAsIdentity(),
  updatedAt: time().notNull(),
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
