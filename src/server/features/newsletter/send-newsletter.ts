import { ApiError } from '../../../contract/errors.ts';
import { only } from '../../platform/database/database.ts';
import type { StaffCaller } from '../../platform/http/endpoint.ts';
import type { Transaction } from '../../platform/transact.ts';
import { lockArticle } from '../articles/edit-articles.ts';
import { startNewsletter, withNewsletters } from '../articles/newsletter-progress.ts';
import { newsletterJob } from './deliver-newsletter.ts';
import { findSubscribers } from './subscribers.ts';

/** Queues one mail for each subscriber. Without a subscriber nothing happens, and the item can be sent later. */
export async function sendNewsletter(
  transaction: Transaction,
  sender: StaffCaller,
  articleId: string,
): Promise<{ recipients: number }> {
  const { tx, enqueue, audit } = transaction;
  const article = only(await withNewsletters(tx, [await lockArticle(transaction, sender, articleId)]));
  if (article.kind !== 'NEWS' || !article.isPublished)
    throw new ApiError(409, 'Only a published news item can be sent as a newsletter.');
  if (!article.canBeMailed) throw new ApiError(409, 'This item has already been sent.');
  const subscribers = await findSubscribers(tx, article.countries);
  const recipients = subscribers.length;
  if (recipients > 0) {
    for (const { id, email } of subscribers) enqueue(newsletterJob, { articleId, userId: id, to: email }, articleId);
    await startNewsletter(transaction, articleId, recipients);
    audit(sender.email, 'newsletter.sent', articleId, { recipients });
  }
  return { recipients };
}
