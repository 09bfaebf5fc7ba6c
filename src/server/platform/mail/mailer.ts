import { createTransport } from 'nodemailer';
import { SECOND } from '../../../domain/time.ts';
import { type JobHandler, PermanentJobError } from '../jobs/job.ts';
import type { JobKind } from '../jobs/job-kind.ts';
import { safeError } from '../log.ts';
import type { Config } from '../settings/config.ts';
import type { Mail } from './mail.ts';
import { isRefusalOfThisMail, type SmtpError } from './refusals.ts';
import { renderMail } from './render-mail.ts';

export type SendMail = (mail: Mail) => Promise<void>;
export type Inbox = (mail: { to: string; subject: string; text: string; html: string }) => Promise<void>;

const TIMEOUTS = { connectionTimeout: 10 * SECOND, greetingTimeout: 10 * SECOND, socketTimeout: 30 * SECOND };

/** Handles a job whose payload is the whole mail. */
export function mailHandler<Payload extends Mail>(kind: JobKind<Payload>, sendMail: SendMail): JobHandler<Payload> {
  return { kind, run: sendMail, describeMail: async ({ to, subject }) => ({ to, subject }) };
}

/** Sends through SMTP_URL where there is one, and leaves a copy in the demo's inbox where there is one. */
export function createMailer({ smtpUrl, mailFrom, publicUrl }: Config, inbox?: Inbox): SendMail {
  // Otherwise the password would be sent as plain text to a server that offers no STARTTLS.
  const requireTLS = Boolean(smtpUrl && new URL(smtpUrl).username);
  const transport = smtpUrl
    ? createTransport({ url: smtpUrl, requireTLS, ...TIMEOUTS })
    : createTransport({ jsonTransport: true });
  return async (mail) => {
    const rendered = renderMail(mail, publicUrl);
    const { replyTo, unsubscribeUrl } = mail;
    const headers = unsubscribeUrl
      ? {
          'List-Unsubscribe': { prepared: true, value: `<${unsubscribeUrl}>` },
          'List-Unsubscribe-Post': 'List-Unsubscribe=One-Click',
        }
      : undefined;
    try {
      await transport.sendMail({ from: mailFrom, to: { name: '', address: mail.to }, replyTo, headers, ...rendered });
    } catch (error) {
      if (isRefusalOfThisMail(error as SmtpError)) throw new PermanentJobError(safeError(error).message);
      if (!requireTLS || (error as SmtpError).command !== 'STARTTLS') throw error;
      throw new Error('The mail server offers no encryption, so the password in SMTP_URL was not sent', {
        cause: error,
      });
    }
    await inbox?.({ to: mail.to, ...rendered });
  };
}
