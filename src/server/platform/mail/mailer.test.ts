import { once } from 'node:events';
import { SMTPServer } from 'smtp-server';
import { expect, onTestFinished, test } from 'vitest';
import { PermanentJobError } from '../jobs/job.ts';
import { createMailer } from './mailer.ts';

async function send(serverOptions, toUrl = (address) => `smtp://${address}`) {
  const server = new SMTPServer({
    ...{ authOptional: true, allowInsecureAuth: true, disableReverseLookup: true, closeTimeout: 100 },
    disabledCommands: ['STARTTLS'],
    onData: (stream, _session, done) => stream.on('end', () => done()).resume(),
    ...serverOptions,
  });
  const listener = server.listen(0, '127.0.0.1');
  await once(listener, 'listening');
  onTestFinished(() => new Promise((resolve) => server.close(resolve)));
  const smtpUrl = toUrl(`127.0.0.1:${listener.address().port}`);
  const sendMail = createMailer({ smtpUrl, mailFrom: 'portal@sample.example', publicUrl: 'http://127.0.0.1' });
  return sendMail({ to: 'ada@sample.example', subject: 'Hello', blocks: ['Hello'] }).catch((error) => error);
}

test('the password is sent only over an encrypted connection, unless the URL says otherwise', async () => {
  const logins = [];
  function onAuth({ password }, { secure }, done) {
    logins.push({ password, secure });
    done(null, { user: 'portal' });
  }
  const withLogin = (query) => (address) => `smtp://portal:s3cret@${address}${query}`;
  const refusal = await send({ onAuth }, withLogin(''));
  expect([refusal.message, logins]).toEqual([expect.stringContaining('offers no encryption'), []]);
  expect(refusal).not.toBeInstanceOf(PermanentJobError);
  await send({ onAuth, disabledCommands: [] }, withLogin('?tls.rejectUnauthorized=false'));
  await send({ onAuth }, withLogin('?requireTLS=false'));
  expect(logins).toEqual([true, false].map((secure) => ({ password: 's3cret', secure })));
});

test.each([
  ['onRcptTo', 554, 'relay denied', 'retried'],
  ['onRcptTo', 554, '5.7.1 Client host rejected: Access denied', 'retried'],
  ['onRcptTo', 550, 'relay not permitted', 'retried'],
  ['onRcptTo', 550, '5.7.1 Service unavailable, client host blocked', 'retried'],
  ['onRcptTo', 553, '<portal@sample.example>: Sender address rejected', 'retried'],
  ['onRcptTo', 530, 'Log in first', 'retried'],
  ['onRcptTo', 450, 'Greylisted', 'retried'],
  ['onMailFrom', 550, 'Not allowed', 'retried'],
  ['onData', 554, 'Message rejected: Email address is not verified', 'retried'],
  ['onData', 451, 'Try later', 'retried'],
  ['onRcptTo', 550, '<sender@sample.example>: No such mailbox', 'given up'],
  ['onRcptTo', 550, '5.1.1 User unknown in relay recipient table', 'given up'],
  ['onData', 550, '5.7.1 Message content rejected', 'given up'],
  ['onData', 552, 'Message too large', 'given up'],
])('a mail that is answered at %s with %i %s is %s', async (step, responseCode, message, fate) => {
  const refusal = Object.assign(new Error(message), { responseCode });
  const refuse = (what, _session, done) => (what.resume ? what.on('end', () => done(refusal)).resume() : done(refusal));
  const error = await send({ [step]: refuse });
  expect(error.message).toContain(message);
  expect(error instanceof PermanentJobError ? 'given up' : 'retried').toBe(fate);
});
