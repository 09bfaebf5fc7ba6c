import { type SQL, sql } from 'drizzle-orm';
import { boolean, customType, integer, jsonb, type PgColumn, pgTable, text, uuid } from 'drizzle-orm/pg-core';
import type { ArticleKind } from '../../../contract/articles.ts';
import { time } from '../../platform/database/columns.ts';
import { shippedItemColumns } from '../../platform/database/shipped-columns.ts';

const tsvector = customType<{ data: string }>({ dataType: () => 'tsvector' });

/** Punctuation is replaced by spaces first, so that NMVS_NC_PCK_22 is indexed as a phrase of four words. */
const wordsOf = (column: PgColumn): SQL =>
  sql`to_tsvector('english', regexp_replace(${column}, '[[:punct:]]', ' ', 'g'))`;

export const articles = pgTable('articles', {
  ...shippedItemColumns(),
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
