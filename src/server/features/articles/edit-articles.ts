import { randomUUID } from 'node:crypto';
import { and, eq } from 'drizzle-orm';
import type { ArticleDetails } from '../../../contract/articles.ts';
import { found } from '../../../contract/errors.ts';
import { only } from '../../platform/database/database.ts';
import type { StaffCaller } from '../../platform/http/endpoint.ts';
import type { Transaction } from '../../platform/transact.ts';
import type { Article } from './find-articles.ts';
import { articles } from './tables.ts';

export async function lockArticle({ tx }: Transaction, id: string): Promise<Article> {
  return found(
    (
      await tx
        .select()
        .from(articles)
        .where(and(eq(articles.id, id), eq(articles.deleted, false)))
        .for('update')
    )[0],
    'Item',
  );
}

export async function saveArticle(
  transaction: Transaction,
  editor: StaffCaller,
  details: ArticleDetails,
  id?: string,
): Promise<Article> {
  const { tx, now, audit, publish } = transaction;
  const before = id === undefined ? undefined : await lockArticle(transaction, id);
  const values = {
    ...details,
    category: details.category ?? null,
    edited: true,
    lastEditedByAlt: editor.name,
    updatedAt: now,
    ...(details.isPublished &&
      !before?.isPublished && { publishedAt: now, publishedBy: editor.staffId, publishedByAlt: editor.name }),
  };
  const saved = only(
    before
      ? await tx.update(articles).set(values).where(eq(articles.id, before.id)).returning()
      : await tx
          .insert(articles)
          .values({ ...values, guid: randomUUID(), createdAt: now })
          .returning(),
  );
  audit(editor.email, 'article.saved', saved.id, { title: saved.title, isPublished: saved.isPublished });
  publish('everyone', 'content');
  return saved;
}

export async function deleteArticle(transaction: Transaction, editor: StaffCaller, id: string): Promise<void> {
  const { title } = await lockArticle(transaction, id);
  await transaction.tx.update(articles).set({ deleted: true, edited: true }).where(eq(articles.id, id));
  transaction.audit(editor.email, 'article.deleted', id, { title });
  transaction.publish('everyone', 'content');
}

export async function markNewsletterSent({ tx, now }: Transaction, id: string): Promise<void> {
  await tx.update(articles).set({ newsletterSentAt: now }).where(eq(articles.id, id));
}
