import { eq } from 'drizzle-orm';
import { toIsoCode } from '../../../contract/iso-countries.ts';
import { type Block, sendMailJob } from '../../platform/mail/mail.ts';
import type { Transaction } from '../../platform/transact.ts';
import { staff } from './tables.ts';

/** A country with no reviewer who can sign in falls to the administrators, so that nothing waits unseen. */
export async function mailReviewers(
  { tx, enqueue }: Transaction,
  country: string,
  subject: string,
  blocks: Block[],
): Promise<void> {
  const members = await tx.select().from(staff).where(eq(staff.disabled, false));
  // A support request names its country by the ISO code, which for uk is gb.
  const reviewers = members.filter(({ countries }) => countries.map(toIsoCode).includes(toIsoCode(country)));
  const administrators = members.filter(({ role }) => role === 'ADMIN');
  const groupsThatCanSignIn = [reviewers, administrators].map((group) =>
    group.filter(({ passwordHash }) => passwordHash),
  );
  for (const { email } of groupsThatCanSignIn.find((group) => group.length > 0) ?? administrators)
    enqueue(sendMailJob, { to: email, subject, blocks });
}
