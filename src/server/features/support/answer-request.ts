import { and, eq, type SQL } from 'drizzle-orm';
import type { z } from 'zod';
import { found } from '../../../contract/errors.ts';
import { toIsoCode } from '../../../contract/iso-countries.ts';
import type { RequestStatus, SupportReply, supportRoutes } from '../../../contract/support.ts';
import type { StaffCaller } from '../../platform/http/endpoint.ts';
import type { Platform } from '../../platform/platform.ts';
import { refuseIfChanged, revisionOf } from '../../platform/revision.ts';
import { readSetting } from '../site/settings.ts';
import { withinCountriesOf } from '../staff/scope.ts';
import { answerJob } from './deliver-answer.ts';
import { supportRequests } from './tables.ts';

export const reviewedBy = (reviewer: StaffCaller): SQL | undefined =>
  withinCountriesOf({ ...reviewer, countries: reviewer.countries.map(toIsoCode) }, supportRequests.country);

/** Changes when someone answers or closes the request, but not with each step of an answer's mail. */
export function revisionOfRequest({ replies, status }: { replies: SupportReply[]; status: RequestStatus }): string {
  return revisionOf([replies.length, status === 'CLOSED']);
}

export function answerRequest(
  { transact }: Platform,
  reviewer: StaffCaller,
  id: string,
  { message, close, revision }: z.output<typeof supportRoutes.answer.body>,
): Promise<void> {
  return transact(async ({ tx, now, enqueue, audit, publish }) => {
    const isThis = and(reviewedBy(reviewer), eq(supportRequests.id, id));
    const request = found((await tx.select().from(supportRequests).where(isThis).for('update'))[0], 'Support request');
    refuseIfChanged(revision, revisionOfRequest(request));
    const { reference, form, replies } = request;
    const added: SupportReply[] = message
      ? [{ by: reviewer.name, at: now.toISOString(), message, mail: 'WAITING' }]
      : [];
    await tx
      .update(supportRequests)
      .set({ status: close ? 'CLOSED' : 'ANSWERED', replies: [...replies, ...added] })
      .where(isThis);
    if (message) {
      const replyTo = (await readSetting(tx, 'support'))?.email ?? reviewer.email;
      const blocks = [
        `Dear ${form.firstName} ${form.lastName},`,
        message,
        `${reviewer.name}, Support Team`,
        'You wrote:',
        { quote: form.description },
      ];
      const subject = `An answer to your request ${reference}`;
      enqueue(answerJob, { to: form.email, replyTo, subject, blocks, requestId: id, position: replies.length });
    }
    audit(reviewer.email, close ? 'support.closed' : 'support.answered', reference);
    publish('staff', 'support');
  });
}
