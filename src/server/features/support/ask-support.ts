import { randomInt } from 'node:crypto';
import { and, eq, gt, sql } from 'drizzle-orm';
import { testResult } from '../../../contract/call-log.ts';
import { toIsoCode } from '../../../contract/iso-countries.ts';
import type { ContactForm } from '../../../contract/support.ts';
import { randomText } from '../../../domain/random.ts';
import { after, DAY } from '../../../domain/time.ts';
import { type Db, only } from '../../platform/database/database.ts';
import { sendMailJob } from '../../platform/mail/mail.ts';
import type { Platform } from '../../platform/platform.ts';
import { findCall, toResults } from '../../sandbox/log/read-log.ts';
import { requestColumns, toQueueItem } from './find-requests.ts';
import { announceChange, notifyDesk } from './notify-desk.ts';
import { IS_OF_GUEST, requestLinks } from './request-links.ts';
import { type SupportRequest, supportRequests } from './tables.ts';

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

type Receipt = Pick<SupportRequest, 'id' | 'reference'>;
type Sent = Pick<SupportRequest, 'form' | 'supplierId'> & { nmvsTrxId: string | null };

/** If the portal's answer is lost, people send the same form again. */
async function findRepeated(db: Db, now: Date, { form, supplierId, nmvsTrxId }: Sent): Promise<Receipt | undefined> {
  const { id, reference, status, replies, createdAt } = supportRequests;
  const [same] = await db
    .select({ id, reference })
    .from(supportRequests)
    .where(
      and(
        eq(status, 'OPEN'),
        gt(createdAt, after(now, -DAY)),
        eq(supportRequests.form, form),
        supplierId ? eq(supportRequests.supplierId, supplierId) : IS_OF_GUEST,
        sql`${replies} = '[]' and ${requestColumns.nmvsTrxId} is not distinct from ${nmvsTrxId}::text`,
      ),
    );
  return same;
}

/** The request and its mail jobs are stored together, so nothing is lost while the mail server is down. */
export async function askSupport(
  platform: Platform,
  form: ContactForm,
  supplierId: string | null = null,
  nmvsTrxId?: string,
): Promise<Receipt> {
  const { config, db, throttle, transact } = platform;
  if (!supplierId) await throttle.hit('mailToOneAddress', `support ${form.email}`);
  const attached = supplierId && nmvsTrxId ? await copyOfCall(db, supplierId, nmvsTrxId) : null;
  const linkTo = await requestLinks(platform);
  return transact(async (transaction) => {
    const { tx, now, enqueue, publish } = transaction;
    // The first attempt may still be running when the second one arrives.
    await tx.execute(sql`select pg_advisory_xact_lock(hashtext(${`support ${form.email}`}))`);
    const repeated = await findRepeated(tx, now, { form, supplierId, nmvsTrxId: attached?.nmvsTrxId ?? null });
    if (repeated) return repeated;
    const reference = `S-${randomText(randomInt, REFERENCE_CHARACTERS, 8)}`;
    const country = toIsoCode(form.country);
    const request = only(
      await tx
        .insert(supportRequests)
        .values({ reference, supplierId, country, status: 'OPEN', form, transaction: attached, createdAt: now })
        .returning(requestColumns),
    );
    const subject = `Support request ${reference}: ${form.reason} (${form.priority})`;
    await notifyDesk(transaction, toQueueItem(request, config.publicUrl), subject, [
      {
        facts: [
          ['From', `${form.firstName} ${form.lastName}, ${form.email}`],
          ['Country', country],
          ['Environment', form.environment],
          ['Application', form.application],
        ],
      },
      { quote: form.description },
    ]);
    // The receipt contains no typed text. Otherwise anyone could use the form to send any text to any address.
    enqueue(sendMailJob, {
      to: form.email,
      subject: `We have received your request ${reference}`,
      blocks: [
        'Your message has been submitted to our Support Team. We will answer by e-mail. To add something or to attach a file, open the request.',
        { facts: [['Reference', reference]] },
        ...linkTo(request),
      ],
    });
    announceChange(publish, request);
    return request;
  });
}
