import { and, asc, gt, inArray, like } from 'drizzle-orm';
import { unseal } from '../crypto/secrets.ts';
import type { Db } from '../database/database.ts';
import { jobs } from '../tables.ts';
import { MAIL_JOB_PREFIX, type Mail } from './mail.ts';

const MAILS_PER_QUERY = 500;

/** The mail that was sent to one of `addresses`, or whose text holds one of `mentions`. */
export interface MailFilter {
  addresses: string[];
  mentions: string[];
}

/** Drops mail that still waits, or that failed permanently. Payloads are encrypted, so each one must be decrypted. */
export async function withdrawMail(tx: Db, jobKey: Buffer, { addresses, mentions }: MailFilter): Promise<void> {
  for (let last: number | undefined = 0; last !== undefined; ) {
    const page: (typeof jobs.$inferSelect)[] = await tx
      .select()
      .from(jobs)
      .where(and(like(jobs.name, `${MAIL_JOB_PREFIX}%`), gt(jobs.number, last)))
      .orderBy(asc(jobs.number))
      .limit(MAILS_PER_QUERY);
    const withdrawn = page.flatMap(({ id, sealedPayload }) => {
      const text = unseal(jobKey, sealedPayload).toString();
      const { to }: Pick<Mail, 'to'> = JSON.parse(text);
      return addresses.includes(to) || mentions.some((mention) => text.includes(mention)) ? id : [];
    });
    await tx.delete(jobs).where(inArray(jobs.id, withdrawn));
    last = page.at(-1)?.number;
  }
}
