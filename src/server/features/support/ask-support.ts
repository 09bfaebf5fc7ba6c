import { randomInt } from 'node:crypto';
import { testResult } from '../../../contract/call-log.ts';
import { toIsoCode } from '../../../contract/iso-countries.ts';
import type { ContactForm } from '../../../contract/support.ts';
import { randomText } from '../../../domain/random.ts';
import { type Db, only } from '../../platform/database/database.ts';
import type { Block } from '../../platform/mail/blocks.ts';
import { sendMailJob } from '../../platform/mail/mail.ts';
import type { Platform } from '../../platform/platform.ts';
import { findCall, toResults } from '../../sandbox/log/read-log.ts';
import { readSetting } from '../site/settings.ts';
import { mailReviewers } from '../staff/mail-reviewers.ts';
import { supportRequests } from './tables.ts';

/** These characters are easy to read out on the phone. */
const REFERENCE_CHARACTERS = 'ACDEFHJKLMNPRTUVWXY34679';

async function copyOfCall(
  db: Db,
  supplierId: string,
  nmvsTrxId: string,
): Promise<typeof supportRequests.$inferSelect.transaction> {
  const call = testResult.encode(
    only(await toResults(db, supplierId, [await findCall(db, supplierId, nmvsTrxId)], true)),
  );
  // A malformed request may contain NUL, which jsonb cannot store.
  return JSON.parse(
    JSON.stringify(call, (_key, value) => (typeof value === 'string' ? value.replaceAll('\0', '␀') : value)),
  );
}

/** The request and its mail jobs are stored together, so nothing is lost while the mail server is down. */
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
    // The receipt contains no typed text. Otherwise anyone could use the form to send any text to any address.
    enqueue(sendMailJob, {
      to: form.email,
      subject: `We have received your request ${reference}`,
      blocks: [
        'Your message has been submitted to our Support Team. We will answer by e-mail.',
        { facts: [['Reference', reference]] },
      ],
    });
    publish('staff', 'support');
  });
  return { reference };
}
