import { defineJob } from '../jobs/job.ts';
import type { JobKind } from '../jobs/job-kind.ts';
import type { Block } from './blocks.ts';

export interface Mail {
  to: string;
  subject: string;
  blocks: Block[];
  replyTo?: string;
  /** Receives the POST of a mail program's one-click unsubscribe. */
  unsubscribeUrl?: string;
}

/** Every job that sends a mail has this prefix and names its recipient, so that the mail can be withdrawn. */
export const MAIL_JOB_PREFIX = 'send-';

export function defineMailJob<Payload extends Pick<Mail, 'to'>>(what: string): JobKind<Payload> {
  return defineJob(MAIL_JOB_PREFIX + what);
}

export const sendMailJob = defineMailJob<Mail>('mail');
