import { once } from 'node:events';
import { simpleParser } from 'mailparser';
import { SMTPServer } from 'smtp-server';

/** A real mail server on loopback. */
export async function startSmtpServer(port) {
  const received = [];
  const server = new SMTPServer({
    authOptional: true,
    disabledCommands: ['STARTTLS'],
    disableReverseLookup: true,
    closeTimeout: 100,
    onRcptTo: ({ address }, _session, done) =>
      done(
        address.startsWith('nobody@') ? Object.assign(new Error('No such mailbox'), { responseCode: 550 }) : undefined,
      ),
    onData: (stream, { envelope }, done) =>
      simpleParser(stream).then((mail) => {
        received.push({ ...mail, recipients: envelope.rcptTo.map(({ address }) => address) });
        done();
      }, done),
  });
  await once(server.listen(port, '127.0.0.1'), 'listening');
  return { received, url: `smtp://127.0.0.1:${port}`, close: () => new Promise((resolve) => server.close(resolve)) };
}
