import { type SQL, sql } from 'drizzle-orm';
import { boolean, customType, integer, jsonb, type PgColumn, pgTable, text, uuid } from 'drizzle-orm/pg-core';
import type { ArticleKind } from '../../../contract/articles.ts';
import { time } from '../../platform/database/columns.ts';
import { shippedItemColumns } from '../../platform/database/shipped-columns.ts';
import { folded } from '../../platform/database/text-search.ts';

const tsvector = customType<{ data: string }>({ dataType: () => 'tsvector' });

/**
 * Punctuation is replaced by spaces first, so that NMVS_NC_PCK_22 is indexed as a phrase of four words.
 * The two ranges hold the quotation marks and dashes that the C locale takes for letters.
 */
const wordsOf = (column: PgColumn): SQL =>
  sql`to_tsvector('english', regexp_replace(${folded(column)}, '[[:punct:]\\u00a0-\\u00bf\\u2000-\\u206f]', ' ', 'g'))`;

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
  /** Null if no newsletter was sent, or if its mails were not counted. */
  newsletterRecipients: integer(),
  newsletterMailed: integer().notNull().default(0),
  createdAt: time().notNull(),
  words: tsvector().generatedAlwaysAs(
    (): SQL => sql`setweight(${wordsOf(articles.title)}, 'A') || ${wordsOf(articles.content)}`,
  ),
});
