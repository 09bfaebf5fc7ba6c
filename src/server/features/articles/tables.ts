import { type SQL, sql } from 'drizzle-orm';
import { bigint, boolean, customType, integer, jsonb, type PgColumn, pgTable, text, uuid } from 'drizzle-orm/pg-core';
import type { ArticleKind } from '../../../contract/articles.ts';
import { id, time } from '../../platform/database/columns.ts';

const tsvector = customType<{ data: string }>({ dataType: () => 'tsvector' });

/** Punctuation is replaced by spaces first, so that NMVS_NC_PCK_22 is indexed as a phrase of four words. */
const wordsOf = (column: PgColumn): SQL =>
  sql`to_tsvector('english', regexp_replace(${column}, '[[:punct:]]', ' ', 'g'))`;

export const articles = pgTable('articles', {
  id: id(),
  /** Identifies a shipped item across releases. */
  guid: text().notNull().unique(),
  shippedDigest: text(),
  /** Set once staff have changed the item. Upgrades do not overwrite it after that. */
  edited: boolean().notNull(),
  number: bigint({ mode: 'number' }).generatedByDefaultAsIdentity(),
  updatedAt: time().notNull(),
  kind: text().$type<ArticleKind>().notNull(),
  title: text().notNull(),
  content: text().notNull(),
  category: text(),
  countries: jsonb().$type<string[]>().notNull(),
  isPublished: boolean().notNull(),
  /** A deleted item keeps its row, so that an upgrade does not install it again. */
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
