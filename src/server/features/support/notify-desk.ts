import type { Block } from '../../platform/mail/blocks.ts';
import { sendMailJob } from '../../platform/mail/mail.ts';
import type { Transaction } from '../../platform/transact.ts';
import { findAssignee, type QueueItem } from '../assignments/assignments.ts';
import { readSetting } from '../site/settings.ts';
import { mailReviewers } from '../staff/mail-reviewers.ts';

/** Mails the request's assignee, or else the support address, or else the reviewers of its country. */
export async function notifyDesk(
  transaction: Transaction,
  item: QueueItem,
  subject: string,
  text: Block[],
): Promise<void> {
  const { tx, enqueue } = transaction;
  const blocks = [...text, { button: 'Answer in the console', url: item.consoleUrl }];
  const desk = (await findAssignee(tx, item)) ?? (await readSetting(tx, 'support'));
  if (desk) enqueue(sendMailJob, { to: desk.email, subject, blocks });
  else await mailReviewers(transaction, item.country, subject, blocks);
}

export function announceChange(publish: Transaction['publish'], { supplierId }: { supplierId: string | null }): void {
  publish('staff', 'support');
  if (supplierId) publish(supplierId, 'support');
}
