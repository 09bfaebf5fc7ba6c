import { defineJob } from '../jobs/job.ts';

/** Every string is plain text, and stays text in the HTML part. */
export type Block =
  | string
  | { facts: [label: string, value: string][] }
  | { quote: string }
  | { button: string; url: string }
  | { link: string; url: string };

export interface Mail {
  to: string;
  subject: string;
  blocks: Block[];
  replyTo?: string;
  /** Receives the POST of a mail program's one-click unsubscribe. */
  unsubscribeUrl?: string;
}

export const sendMailJob = defineJob<Mail>('send-mail');
