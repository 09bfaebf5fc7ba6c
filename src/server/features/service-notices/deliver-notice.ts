import { and, eq, isNull, sql } from 'drizzle-orm';
import { subjectOfNotice } from '../../../contract/service-notices.ts';
import { only } from '../../platform/database/database.ts';
import type { JobHandler } from '../../platform/jobs/job.ts';
import { defineMailJob } from '../../platform/mail/mail.ts';
import type { SendMail } from '../../platform/mail/mailer.ts';
import type { Platform } from '../../platform/platform.ts';
import { suppliers, users } from '../accounts/tables.ts';
import { findCountry } from '../site/countries.ts';
import { serviceNotices } from './tables.ts';

interface Delivery {
  noticeId: string;
  userId: string;
  /** The person's address when the mail was queued. */
  to: string;
}

export const noticeJob = defineMailJob<Delivery>('service-notice');

export function noticeHandler({ config, db }: Platform, sendMail: SendMail): JobHandler<Delivery, { mailed: boolean }> {
  /** A mail can wait for a day, so its address and whether it is still wanted are read at each attempt. */
  async function read({ noticeId, userId }: Delivery) {
    const notice = only(await db.select().from(serviceNotices).where(eq(serviceNotices.id, noticeId)));
    const [user] = await db
      .select({ email: users.email })
      .from(users)
      .innerJoin(suppliers, eq(suppliers.id, users.supplierId))
      .where(and(eq(users.id, userId), isNull(suppliers.deactivatedAt)));
    const { name: countryName } = await findCountry(db, notice.country);
    return { ...notice, countryName, to: user?.email, subject: subjectOfNotice(countryName, notice.title) };
  }
  return {
    kind: noticeJob,
    async run(delivery) {
      const { to, subject, content, countryName, withdrawnAt } = await read(delivery);
      if (!to || withdrawnAt) return { mailed: false };
      const blocks = [
        { markdown: content },
        `Every supplier for ${countryName} gets this notice. An owner or a developer of your company should acknowledge it in the portal.`,
        { button: 'Open the portal', url: `${config.publicUrl}/portal/notices` },
      ];
      await sendMail({ to, subject, blocks });
      return { mailed: true };
    },
    async record({ tx, publish }, { noticeId }, attempt) {
      if (attempt.outcome === 'DONE' && attempt.result.mailed)
        await tx
          .update(serviceNotices)
          .set({ mailed: sql`${serviceNotices.mailed} + 1` })
          .where(eq(serviceNotices.id, noticeId));
      if (attempt.outcome !== 'RETRYING') publish('staff', 'notices');
    },
    async describeMail(delivery) {
      const { to = delivery.to, subject } = await read(delivery);
      return { to, subject };
    },
  };
}
