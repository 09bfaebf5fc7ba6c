import { fullName } from '../../../contract/company.ts';
import { SALUTATION_LABELS } from '../../../contract/vocabulary.ts';
import type { Block } from '../../platform/mail/blocks.ts';
import { sendMailJob } from '../../platform/mail/mail.ts';
import type { Transaction } from '../../platform/transact.ts';
import type { User } from './account.ts';

export function mailUser({ enqueue }: Transaction, user: User, subject: string, blocks: Block[]): void {
  const name = user.salutation ? `${SALUTATION_LABELS[user.salutation]} ${user.lastName}` : fullName(user);
  enqueue(sendMailJob, {
    to: user.email,
    subject,
    blocks: [`Dear ${name},`, ...blocks],
  });
}
