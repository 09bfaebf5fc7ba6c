import { inArray, lte, or, sql } from 'drizzle-orm';
import { type Db, only } from '../../platform/database/database.ts';
import type { Inbox } from '../../platform/mail/mailer.ts';
import type { MailFilter } from '../../platform/mail/withdraw-mail.ts';
import type { Platform } from '../../platform/platform.ts';
import { demoMail } from './tables.ts';

const MAILS_KEPT = 1000;

export function createInbox({ transact }: Platform): Inbox {
  return (mail) =>
    transact(async ({ tx, now }) => {
      const { id } = only(
        await tx
          .insert(demoMail)
          .values({ ...mail, sentAt: now })
          .returning({ id: demoMail.id }),
      );
      await tx.delete(demoMail).where(lte(demoMail.id, id - MAILS_KEPT));
    });
}

export async function removeFromInbox(tx: Db, { addresses, mentions }: MailFilter): Promise<void> {
  const isMentioned = sql`exists (select from unnest(${sql.param(mentions)}::text[]) mention
    where strpos(${demoMail.subject} || ${demoMail.text}, mention) > 0)`;
  await tx.delete(demoMail).where(or(inArray(demoMail.to, addresses), isMentioned));
}
