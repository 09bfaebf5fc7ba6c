import { sendMailJob } from '../../platform/mail/mail.ts';
import type { Transaction } from '../../platform/transact.ts';
import type { Member } from './tables.ts';

export function mailSecurityNotice({ enqueue }: Transaction, { email }: Member, subject: string): void {
  enqueue(sendMailJob, {
    to: email,
    subject,
    blocks: [
      'This message is about your account in the reviewers’ console. If you did not do this yourself, ask an administrator to reset your account immediately.',
    ],
  });
}
