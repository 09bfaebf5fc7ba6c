import { eq } from 'drizzle-orm';
import type { JobHandler } from '../../platform/jobs/job.ts';
import { defineMailJob, type Mail } from '../../platform/mail/mail.ts';
import type { SendMail } from '../../platform/mail/mailer.ts';
import type { Platform } from '../../platform/platform.ts';
import { users } from '../accounts/tables.ts';
import { countNewsletterMail } from '../articles/newsletter-progress.ts';
import { articles } from '../articles/tables.ts';
import { findSubscribers, unsubscribeToken } from './subscribers.ts';

interface Delivery {
  articleId: string;
  userId: string;
  /** The user's address when the mail was queued. */
  to: string;
}

export const newsletterJob = defineMailJob<Delivery>('newsletter');

/** A mail can wait for a day, so its text, its address and whether it is still wanted are read at each attempt. */
async function writeMail(platform: Platform, { articleId, userId }: Delivery): Promise<Mail | undefined> {
  const { config, db } = platform;
  const [article] = await db.select().from(articles).where(eq(articles.id, articleId));
  if (!article?.isPublished || article.deleted) return undefined;
  const [subscriber] = await findSubscribers(db, article.countries, userId);
  if (!subscriber) return undefined;
  const query = `?t=${await unsubscribeToken(platform, subscriber)}`;
  return {
    to: subscriber.email,
    subject: article.title,
    blocks: [
      { markdown: article.content },
      { link: 'Unsubscribe from this newsletter', url: `${config.publicUrl}/unsubscribe${query}` },
    ],
    unsubscribeUrl: `${config.publicUrl}/api/user/newsletter/unsubscribe${query}`,
  };
}

export function newsletterHandler(platform: Platform, sendMail: SendMail): JobHandler<Delivery, { mailed: boolean }> {
  const { db } = platform;
  return {
    kind: newsletterJob,
    async run(delivery) {
      const mail = await writeMail(platform, delivery);
      if (mail) await sendMail(mail);
      return { mailed: mail !== undefined };
    },
    async record(transaction, { articleId }, attempt) {
      if (attempt.outcome === 'DONE' && attempt.result.mailed) await countNewsletterMail(transaction, articleId);
      if (attempt.outcome !== 'RETRYING') transaction.publish('staff', 'content');
    },
    async describeMail({ articleId, userId, to }) {
      const [article] = await db.select({ title: articles.title }).from(articles).where(eq(articles.id, articleId));
      const [user] = await db.select({ email: users.email }).from(users).where(eq(users.id, userId));
      return { to: user?.email ?? to, subject: article?.title ?? '' };
    },
  };
}
