import { eq, sql } from 'drizzle-orm';
import type { MailingProgress } from '../../../contract/articles.ts';
import type { Db } from '../../platform/database/database.ts';
import { countJobsOf, type JobCounts, progressOfMailing } from '../../platform/jobs/item-jobs.ts';
import type { Transaction } from '../../platform/transact.ts';
import type { Article } from './find-articles.ts';
import { articles } from './tables.ts';

interface NewsletterState {
  newsletter: MailingProgress | null;
  canBeMailed: boolean;
}

function stateOf(article: Article, jobs: JobCounts | undefined): NewsletterState {
  const { kind, isPublished, newsletterSentAt, newsletterRecipients: recipients, newsletterMailed: mailed } = article;
  const newsletter = recipients === null ? null : progressOfMailing(recipients, mailed, jobs);
  // A sending that reached nobody, and cannot reach anybody any more, is not the item's one sending.
  const isUnused = !newsletterSentAt || newsletter?.cancelled === recipients;
  return {
    newsletter,
    canBeMailed: kind === 'NEWS' && isPublished && isUnused,
  };
}

/** Adds to each item what has happened to the mails of its newsletter. */
export async function withNewsletters(db: Db, items: Article[]): Promise<(Article & NewsletterState)[]> {
  const counts = await countJobsOf(
    db,
    items.map(({ id }) => id),
  );
  return items.map((item) => ({ ...item, ...stateOf(item, counts.get(item.id)) }));
}

export async function startNewsletter(
  { tx, now, publish }: Transaction,
  id: string,
  recipients: number,
): Promise<void> {
  await tx.update(articles).set({ newsletterSentAt: now, newsletterRecipients: recipients }).where(eq(articles.id, id));
  publish('staff', 'content');
}

export async function countNewsletterMail({ tx }: Transaction, id: string): Promise<void> {
  await tx
    .update(articles)
    .set({ newsletterMailed: sql`${articles.newsletterMailed} + 1` })
    .where(eq(articles.id, id));
}
