import { and, eq, type SQL } from 'drizzle-orm';
import { found } from '../../../contract/errors.ts';
import { toIsoCode } from '../../../contract/iso-countries.ts';
import type { StaffCaller } from '../../platform/http/endpoint.ts';
import { sendMailJob } from '../../platform/mail/mail.ts';
import type { Platform } from '../../platform/platform.ts';
import { readSetting } from '../site/settings.ts';
import { withinCountriesOf } from '../staff/scope.ts';
import { supportRequests } from './tables.ts';

export const reviewedBy = (reviewer: StaffCaller): SQL | undefined =>
  withinCountriesOf({ ...reviewer, countries: reviewer.countries.map(toIsoCode) }, supportRequests.country);

export function answerRequest(
  { transact }: Platform,
  reviewer: StaffCaller,
  id: string,
  { message, close }: { message?: string | undefined; close: boolean },
): Promise<void> {
  return transact(async ({ tx, now, enqueue, audit, publish }) => {
    const isThis = and(reviewedBy(reviewer), eq(supportRequests.id, id));
    const { reference, form, replies } = found(
      (await tx.select().from(supportRequests).where(isThis).for('update'))[0],
      'Support request',
    );
    const added = message ? [{ by: reviewer.name, at: now.toISOString(), message }] : [];
    await tx
      .update(supportRequests)
      .set({ status: close ? 'CLOSED' : 'ANSWERED', replies: [...replies, ...added] })
      .where(isThis);
    if (message) {
      const replyTo = (await readSetting(tx, 'support'))?.email ?? reviewer.email;
      const blocks = [
        `Dear ${form.firstName} ${form.lastName},`,
        message,
        `${reviewer.name}, Support Team`,
        'You wrote:',
        { quote: form.description },
      ];
      enqueue(sendMailJob, { to: form.email, replyTo, subject: `An answer to your request ${reference}`, blocks });
    }
    audit(reviewer.email, close ? 'support.closed' : 'support.answered', reference);
    publish('staff', 'support');
  });
}
