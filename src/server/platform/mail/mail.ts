import { defineJob } from '../jobs/job.ts';
import type { Block } from './blocks.ts';

export interface Mail {
  to: string;
  subject: string;
  blocks: Block[];
  replyTo?: string;
  /** Receives the POST of a mail program's one-click unsubscribe. */
  unsubscribeUrl?: string;
}

export const sendMailJob = defineJob<Mail>('send-mail');
