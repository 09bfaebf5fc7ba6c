import { eq } from 'drizzle-orm';
import { toIsoCode } from '../../../contract/iso-countries.ts';
import type { Block } from '../../platform/mail/blocks.ts';
import { sendMailJob } from '../../platform/mail/mail.ts';
import type { Transaction } from '../../platform/transact.ts';
import { staff } from './tables.ts';

/** If no reviewer of the country can sign in, the administrators get the mail, so that someone always sees it. */
export async function mailReviewers(
  { tx, enqueue }: Transaction,
  country: string,
  subject: string,
  blocks: Block[],
): Promise<void> {
  const members = await tx.select().from(staff).where(eq(staff.disabled, false));
  // A support request names its country by the ISO code, which is `gb` for `uk`.
  const reviewers = members.filter(({ countries }) => countries.map(toIsoCode).includes(toIsoCode(country)));
  const administrators = members.filter(({ role }) => role === 'ADMIN');
  const groupsThatCanSignIn = [reviewers, administrators].map((group) =>
    group.filter(({ passwordHash }) => passwordHash),
  );
  for (const { email } of groupsThatCanSignIn.find((group) => group.length > 0) ?? administrators)
    enqueue(sendMailJob, { to: email, subject, blocks });
}
