import { eq } from 'drizzle-orm';
import { tidyLine } from '../../../contract/fields.ts';
import { isUndelivered, type RequestStatus, type SupportReply } from '../../../contract/support.ts';
import type { Attempt, JobHandler } from '../../platform/jobs/job.ts';
import { defineMailJob, type Mail } from '../../platform/mail/mail.ts';
import { mailHandler, type SendMail } from '../../platform/mail/mailer.ts';
import type { Transaction } from '../../platform/transact.ts';
import { announceChange } from './notify-desk.ts';
import { supportRequests } from './tables.ts';

interface AnswerMail extends Mail {
  requestId: string;
  /** The answer's place among the request's replies. */
  position: number;
}

export const answerJob = defineMailJob<AnswerMail>('support-answer');

/** A request whose answer did not get through goes back into the queue, until a retry mails the answer. */
function statusAfter(status: RequestStatus, changed: SupportReply, replies: SupportReply[]): RequestStatus {
  if (isUndelivered(changed.mail)) return 'OPEN';
  return status === 'OPEN' && replies.at(-1)?.mail === 'MAILED' ? 'ANSWERED' : status;
}

async function record(
  { tx, publish }: Transaction,
  { requestId, position }: AnswerMail,
  attempt: Attempt<unknown>,
): Promise<void> {
  const isThis = eq(supportRequests.id, requestId);
  const [request] = await tx.select().from(supportRequests).where(isThis).for('update');
  const before = request?.replies[position];
  const mail = attempt.outcome === 'DONE' ? 'MAILED' : attempt.outcome;
  if (!before || before.mail === mail) return;
  // Other errors name the operator's servers, which neither reviewers nor the sender's export should show.
  const refusal = attempt.outcome === 'REFUSED' ? tidyLine(attempt.error) : undefined;
  const reply: SupportReply = { ...before, mail, refusal };
  const replies = request.replies.with(position, reply);
  await tx
    .update(supportRequests)
    .set({ replies, status: statusAfter(request.status, reply, replies) })
    .where(isThis);
  announceChange(publish, request);
}

export function answerHandler(sendMail: SendMail): JobHandler<AnswerMail> {
  return { ...mailHandler(answerJob, sendMail), record };
}
