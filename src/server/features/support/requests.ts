import { randomInt } from 'node:crypto';
import { and, eq, type SQL } from 'drizzle-orm';
import { testResult } from '../../../contract/call-log.ts';
import { found } from '../../../contract/errors.ts';
import { toIsoCode } from '../../../contract/iso-countries.ts';
import type { ContactForm } from '../../../contract/support.ts';
import { randomText } from '../../../domain/random.ts';
import { type Db, only } from '../../platform/database/database.ts';
import type { StaffCaller } from '../../platform/http/endpoint.ts';
import { type Block, sendMailJob } from '../../platform/mail/mail.ts';
import type { Platform } from '../../platform/platform.ts';
import { findCall, toResults } from '../../sandbox/log/read-log.ts';
import { readSetting } from '../site/settings.ts';
import { mailReviewers } from '../staff/mail-reviewers.ts';
import { withinCountriesOf } from '../staff/scope.ts';
import { supportRequests } from './tables.ts';

/** Easy to read out on the phone. */
const REFERENCE_CHARACTERS = 'ACDEFHJKLMNPRTUVWXY34679';

export const reviewedBy = (reviewer: StaffCaller): SQL | undefined =>
  withinCountriesOf({ ...reviewer, countries: reviewer.countries.map(toIsoCode) }, supportRequests.country);

async function copyOfCall(
  db: Db,
  supplierId: string,
  nmvsTrxId: string,
): Promise<typeof supportRequests.$inferSelect.transaction> {
  const call = testResult.encode(
    only(await toResults(db, supplierId, [await findCall(db, supplierId, nmvsTrxId)], true)),
  );
  // jsonb cannot hold the NUL that a malformed request may.
  return JSON.parse(
    JSON.stringify(call, (_key, value) => (typeof value === 'string' ? value.replaceAll('\0', '␀') : value)),
  );
}

/** Stored with its mails' jobs, so that a mail server that is down loses nothing. */
export async function askSupport(
  { config, db, throttle, transact }: Platform,
  form: ContactForm,
  supplierId?: string,
  nmvsTrxId?: string,
): Promise<{ reference: string }> {
  if (!supplierId) await throttle.hit('mailToOneAddress', `support ${form.email}`);
  const attached = supplierId && nmvsTrxId ? await copyOfCall(db, supplierId, nmvsTrxId) : null;
  const reference = `S-${randomText(randomInt, REFERENCE_CHARACTERS, 8)}`;
  await transact(async (transaction) => {
    const { tx, now, enqueue, publish } = transaction;
    const country = toIsoCode(form.country);
    const { id } = only(
      await tx
        .insert(supportRequests)
        .values({ reference, supplierId, country, status: 'OPEN', form, transaction: attached, createdAt: now })
        .returning(),
    );
    const subject = `Support request ${reference}: ${form.reason} (${form.priority})`;
    const blocks: Block[] = [
      {
        facts: [
          ['From', `${form.firstName} ${form.lastName}, ${form.email}`],
          ['Country', country],
          ['Environment', form.environment],
          ['Application', form.application],
        ],
      },
      { quote: form.description },
      { button: 'Answer in the console', url: `${config.publicUrl}/console/support/${id}` },
    ];
    const desk = await readSetting(tx, 'support');
    if (desk) enqueue(sendMailJob, { to: desk.email, subject, blocks });
    else await mailReviewers(transaction, country, subject, blocks);
    // It repeats nothing that was typed, or the form would let anyone mail anything to any address.
    enqueue(sendMailJob, {
      to: form.email,
      subject: `We have received your request ${reference}`,
      blocks: [
        'Your message has been submitted to our Support Team. We will answer by mail.',
        { facts: [['Reference', reference]] },
      ],
    });
    publish('staff', 'support');
  });
  return { reference };
}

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
