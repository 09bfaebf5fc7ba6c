import { randomUUID } from 'node:crypto';
import { eq } from 'drizzle-orm';
import type { ArticleDetails } from '../../../contract/articles.ts';
import { ApiError, found } from '../../../contract/errors.ts';
import { only } from '../../platform/database/database.ts';
import type { StaffCaller } from '../../platform/http/endpoint.ts';
import { cancelJobsOf } from '../../platform/jobs/item-jobs.ts';
import { refuseIfChanged, revisionOf } from '../../platform/revision.ts';
import type { Transaction } from '../../platform/transact.ts';
import { assertMayPublishIn } from '../site/publishing.ts';
import { type Article, withId } from './find-articles.ts';
import { articles } from './tables.ts';

export async function lockArticle({ tx }: Transaction, editor: StaffCaller, id: string): Promise<Article> {
  return found((await tx.select().from(articles).where(withId(editor, id)).for('update'))[0], 'Item');
}

/** Covers what the form edits, so that the progress of a newsletter does not count as a change. */
export function withRevision<Item extends Article>(item: Item): Item & { revision: string } {
  const { title, content, category, countries, isPublished, sortingPriority } = item;
  return { ...item, revision: revisionOf([title, content, category, countries, isPublished, sortingPriority]) };
}

export async function saveArticle(
  transaction: Transaction,
  editor: StaffCaller,
  { revision, ...details }: ArticleDetails & { revision?: string | undefined },
  id?: string,
): Promise<Article> {
  const { tx, now, audit, publish } = transaction;
  const before = id === undefined ? undefined : await lockArticle(transaction, editor, id);
  if (before) refuseIfChanged(revision, withRevision(before).revision);
  if (details.kind === 'FAQ' && editor.role !== 'ADMIN')
    throw new ApiError(403, 'Only an administrator may edit the FAQ.');
  await assertMayPublishIn(tx, editor, details.countries);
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
  if (!saved.isPublished) await cancelJobsOf(tx, saved.id);
  audit(editor.email, 'article.saved', saved.id, { title: saved.title, isPublished: saved.isPublished });
  publish('everyone', 'content');
  return saved;
}

export async function deleteArticle(transaction: Transaction, editor: StaffCaller, id: string): Promise<void> {
  const { title } = await lockArticle(transaction, editor, id);
  await transaction.tx.update(articles).set({ deleted: true, edited: true }).where(eq(articles.id, id));
  await cancelJobsOf(transaction.tx, id);
  transaction.audit(editor.email, 'article.deleted', id, { title });
  transaction.publish('everyone', 'content');
}
