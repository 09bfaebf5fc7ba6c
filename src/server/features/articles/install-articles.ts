import { and, eq, notInArray, sql } from 'drizzle-orm';
import { returnCodeAnswers } from '../../../domain/return-code-guide.ts';
import { sha256 } from '../../platform/crypto/secrets.ts';
import { readShipped, readShippedFolder, splitItems, splitTitle } from '../../platform/shipped/shipped-markdown.ts';
import type { Transaction } from '../../platform/transact.ts';
import { articles } from './tables.ts';

type ShippedArticle = Pick<
  typeof articles.$inferSelect,
  'guid' | 'kind' | 'title' | 'content' | 'category' | 'sortingPriority'
>;

export function shippedArticles(): ShippedArticle[] {
  const answers = (items: ReturnType<typeof splitItems>, category: string, sortingPriority: number): ShippedArticle[] =>
    items.map((item) => ({ ...item, kind: 'FAQ', category, sortingPriority }));
  return [
    ...splitItems(readShipped('content/news.md')).map(
      (item, index): ShippedArticle => ({
        ...item,
        kind: 'NEWS',
        category: null,
        sortingPriority: index === 0 ? 2 : 1,
      }),
    ),
    ...readShippedFolder('content/faq')
      .map(splitTitle)
      .flatMap(({ title, markdown }) => answers(splitItems(markdown), title, 2)),
    ...answers(returnCodeAnswers(splitItems(readShipped('content/return-codes.md'))), 'Return codes', 1),
  ];
}

/** Adds, updates and removes shipped items. It skips items that staff have edited or deleted. */
export async function installArticles({ tx, now }: Transaction, shipped: ShippedArticle[]): Promise<void> {
  const times = { publishedAt: now, createdAt: now, updatedAt: now };
  const rows = shipped.map((item) => ({
    ...item,
    ...times,
    shippedDigest: sha256(JSON.stringify(item)),
    edited: false,
    countries: [],
    isPublished: true,
  }));
  await tx
    .insert(articles)
    .values(rows)
    .onConflictDoUpdate({
      target: articles.guid,
      set: {
        title: sql`excluded.title`,
        content: sql`excluded.content`,
        category: sql`excluded.category`,
        sortingPriority: sql`excluded.sorting_priority`,
        shippedDigest: sql`excluded.shipped_digest`,
        updatedAt: now,
      },
      setWhere: sql`not ${articles.edited} and ${articles.shippedDigest} <> excluded.shipped_digest`,
    });
  await tx.delete(articles).where(
    and(
      eq(articles.edited, false),
      notInArray(
        articles.guid,
        shipped.map(({ guid }) => guid),
      ),
    ),
  );
}
