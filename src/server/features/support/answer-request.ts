import { eq } from 'drizzle-orm';
import type { z } from 'zod';
import { fullName } from '../../../contract/company.ts';
import type { SupportReply, supportRoutes } from '../../../contract/support.ts';
import type { Db } from '../../platform/database/database.ts';
import type { StaffCaller } from '../../platform/http/endpoint.ts';
import type { Platform } from '../../platform/platform.ts';
import { refuseIfChanged, revisionOf } from '../../platform/revision.ts';
import { peopleOf } from '../accounts/account.ts';
import { readSetting } from '../site/settings.ts';
import { answerJob } from './deliver-answer.ts';
import { lockRequest, type Request, reviewedBy } from './find-requests.ts';
import { announceChange } from './notify-desk.ts';
import { requestLinks } from './request-links.ts';
import { supportRequests } from './tables.ts';

/** Changes when someone writes or closes the request, but not with each step of an answer's mail. */
export function revisionOfRequest({ replies, status }: Pick<Request, 'replies' | 'status'>): string {
  return revisionOf([replies.length, status === 'CLOSED']);
}

/** An answer goes to the person who wrote last. If that person has left the company, it goes to the contact person. */
export async function lastWriterOf(
  db: Db,
  { form, replies, supplierId }: Pick<Request, 'form' | 'replies' | 'supplierId'>,
): Promise<{ name: string; email: string; wrote: string | undefined }> {
  const last = replies.findLast(({ fromSender }) => fromSender);
  if (!last || !supplierId)
    return { name: fullName(form), email: form.email, wrote: last ? last.message : form.description };
  const people = await peopleOf(db, supplierId);
  const writer = people.find(({ id }) => id === last.userId);
  const person = writer ?? people.find(({ isContact }) => isContact) ?? form;
  return { name: fullName(person), email: person.email, wrote: writer && last.message };
}

export async function answerRequest(
  platform: Platform,
  reviewer: StaffCaller,
  id: string,
  { message, close, revision }: z.output<typeof supportRoutes.answer.body>,
): Promise<void> {
  const linkTo = await requestLinks(platform);
  await platform.transact(async ({ tx, now, enqueue, audit, publish }) => {
    const request = await lockRequest(tx, reviewedBy(reviewer), id);
    refuseIfChanged(revision, revisionOfRequest(request));
    const { reference, replies } = request;
    const added: SupportReply[] = message
      ? [{ by: reviewer.name, at: now.toISOString(), message, mail: 'WAITING' }]
      : [];
    await tx
      .update(supportRequests)
      .set({ status: close ? 'CLOSED' : 'ANSWERED', replies: [...replies, ...added] })
      .where(eq(supportRequests.id, id));
    if (message) {
      const replyTo = (await readSetting(tx, 'support'))?.email ?? reviewer.email;
      const { name, email, wrote } = await lastWriterOf(tx, request);
      const blocks = [
        `Dear ${name},`,
        message,
        `${reviewer.name}, Support Team`,
        ...linkTo(request),
        ...(wrote ? ['You wrote:', { quote: wrote }] : []),
      ];
      const subject = `An answer to your request ${reference}`;
      enqueue(answerJob, { to: email, replyTo, subject, blocks, requestId: id, position: replies.length });
    }
    audit(reviewer.email, close ? 'support.closed' : 'support.answered', reference);
    announceChange(publish, request);
  });
}
