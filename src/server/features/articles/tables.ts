import { type SQL, sql } from 'drizzle-orm';
import { bigint, boolean, customType, integer, jsonb, type PgColumn, pgTable, text, uuid } from 'drizzle-orm/pg-core';
import type { ArticleKind } from '../../../contract/articles.ts';
import type { DocumentCategory, DocumentType, Release } from '../../../contract/vocabulary.ts';
import { id, time } from '../../platform/database/columns.ts';

const tsvector = customType<{ data: string }>({ dataType: () => 'tsvector' });

/** Punctuation becomes spaces first, so that NMVS_NC_PCK_22 is four words in a row. */
const wordsOf = (column: PgColumn): SQL =>
  sql`to_tsvector('english', regexp_replace(${column}, '[[:punct:]]', ' ', 'g'))`;

/** `guid` names a shipped item across releases. Once staff have touched one, it is `edited`, and upgrades leave it alone. */
const origin = () => ({
  id: id(),
  guid: text().notNull().unique(),
  shippedDigest: text(),
  edited: boolean().notNull(),
  number: bigint({ mode: 'number' }).generatedByDefaultAsIdentity(),
  updatedAt: time().notNull(),
});

export const articles = pgTable('articles', {
  ...origin(),
  kind: text().$type<ArticleKind>().notNull(),
  title: text().notNull(),
  content: text().notNull(),
  category: text(),
  countries: jsonb().$type<string[]>().notNull(),
  isPublished: boolean().notNull(),
  /** Kept as a row, so that an upgrade does not bring a shipped item back. */
  deleted: boolean().notNull().default(false),
  sortingPriority: integer().notNull(),
  publishedBy: uuid(),
  publishedByAlt: text(),
  lastEditedByAlt: text(),
  publishedAt: time(),
  newsletterSentAt: time(),
  createdAt: time().notNull(),
  words: tsvector().generatedAlwaysAs(
    (): SQL => sql`setweight(${wordsOf(articles.title)}, 'A') || ${wordsOf(articles.content)}`,
  ),
});

export const documents = pgTable('documents', {
  ...origin(),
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
