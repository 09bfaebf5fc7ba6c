import { and, eq, exists, inArray, isNull } from 'drizzle-orm';
import { ApiError } from '../../../contract/errors.ts';
import { sealToken, unsealToken } from '../../platform/crypto/secrets.ts';
import { markdownBlocks } from '../../platform/formats/markdown-text.ts';
import type { StaffCaller } from '../../platform/http/endpoint.ts';
import { sendMailJob } from '../../platform/mail/mail.ts';
import type { Platform } from '../../platform/platform.ts';
import { invalidToken } from '../accounts/mailed-links.ts';
import { updateUser } from '../accounts/save-account.ts';
import { suppliers, users } from '../accounts/tables.ts';
import { lockArticle, markNewsletterSent } from '../articles/edit-articles.ts';
import { registrations } from '../registration/tables.ts';

/** An unsubscribe link contains its user in encrypted form, so it needs no database row and never expires. */
const KEY_NAME = 'unsubscribe-links';

export async function sendNewsletter(
  { config, keys, transact }: Platform,
  sender: StaffCaller,
  id: string,
): Promise<{ recipients: number }> {
  const key = await keys.symmetric(KEY_NAME);
  return transact(async (transaction) => {
    const { tx, enqueue, audit, publish } = transaction;
    const { kind, isPublished, newsletterSentAt, title, content, countries } = await lockArticle(transaction, id);
    if (kind !== 'NEWS' || !isPublished)
      throw new ApiError(409, 'Only a published news item can be sent as a newsletter.');
    if (newsletterSentAt) throw new ApiError(409, 'This item has already been sent.');
    const isAccepted = and(
      eq(registrations.supplierId, users.supplierId),
      eq(registrations.status, 'ACCEPTED'),
      countries.length > 0 ? inArray(registrations.country, countries) : undefined,
    );
    const subscribers = await tx
      .select({ id: users.id, supplierId: users.supplierId, email: users.email })
      .from(users)
      .innerJoin(suppliers, eq(suppliers.id, users.supplierId))
      .where(
        and(
          eq(users.newsletter, true),
          isNull(suppliers.deactivatedAt),
          exists(tx.select().from(registrations).where(isAccepted)),
        ),
      );
    const blocks = markdownBlocks(content, config.publicUrl);
    for (const { email, ...user } of subscribers) {
      const query = `?t=${sealToken(key, user)}`;
      enqueue(sendMailJob, {
        to: email,
        subject: title,
        blocks: [
          ...blocks,
          { link: 'Unsubscribe from this newsletter', url: `${config.publicUrl}/unsubscribe${query}` },
        ],
        unsubscribeUrl: `${config.publicUrl}/api/user/newsletter/unsubscribe${query}`,
      });
    }
    await markNewsletterSent(transaction, id);
    audit(sender.email, 'newsletter.sent', id, { recipients: subscribers.length });
    publish('staff', 'content');
    return { recipients: subscribers.length };
  });
}

export async function unsubscribe({ keys, transact }: Platform, token: string): Promise<void> {
  const user = unsealToken<{ id: string; supplierId: string }>(await keys.symmetric(KEY_NAME), token);
  if (!user) throw invalidToken();
  await transact((transaction) => updateUser(transaction, user, { newsletter: false }));
}
