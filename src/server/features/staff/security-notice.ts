import { sendMailJob } from '../../platform/mail/mail.ts';
import type { Transaction } from '../../platform/transact.ts';
import type { Member } from './tables.ts';

export function mailSecurityNotice({ enqueue }: Transaction, { email }: Member, subject: string): void {
  enqueue(sendMailJob, {
    to: email,
    subject,
    blocks: [
      'This concerns your account in the reviewers’ console. If it was not you, have an administrator reset the account at once.',
    ],
  });
}
