import { expect, test } from 'vitest';
import { useCheapCrypto } from '../support/cheap-crypto.ts';
import { runCommand } from '../support/command-in-process.ts';
import { registrationForm } from '../support/portal-client.ts';
import { freePort } from '../support/ports.ts';
import { startSmtpServer } from '../support/smtp-server.ts';
import { signInInvitedStaff } from '../support/staff-sign-in.ts';
import { freshStorage } from '../support/storage.ts';
import { MINUTE, startTestPortal } from '../support/test-portal.ts';

useCheapCrypto();

test('serve goes from an empty database and the staff command to a first registration, which is mailed over SMTP', async ({
  onTestFinished,
}) => {
  const storage = await freshStorage({ empty: true });
  const { output } = await runCommand(
    ['staff', 'add', 'Root@Operator.example', '--admin', '--name', 'Sample Operator'],
    storage,
  );
  const smtpPort = await freePort();
  const served = await startTestPortal(
    { ...storage, SMTP_URL: `smtp://127.0.0.1:${smtpPort}`, MAIL_FROM: 'Portal <portal@operator.example>' },
    'serve',
  );
  onTestFinished(served.stop);
  const admin = await signInInvitedStaff(served, output);
  expect(await admin.get('/console/me')).toMatchObject({
    email: 'root@operator.example',
    name: 'Sample Operator',
    role: 'ADMIN',
  });
  expect((await served.call('GET', '/demo/mail')).status).toBe(404);
  expect((await admin.get('/console/registrations')).totalDocs).toBe(0);

  const form = registrationForm({ lastName: 'Żółć' });
  expect((await served.call('POST', '/user/register', { body: form })).body.reason).toBe('registration_closed');
  for (const kind of ['terms', 'imprint', 'gdpr']) {
    const { markdown } = await served.guest.get(`/legal/${kind}`);
    expect((await admin.call('PUT', `/console/legal/${kind}`, { body: { markdown } })).body.fields.markdown).toContain(
      '[[operator name]]',
    );
    await admin.put(`/console/legal/${kind}`, { markdown: markdown.replace(/\[\[.*?\]\]/g, 'filled in') });
  }

  // The mail server is down at first: the test mail says so, and the registration's mail waits.
  expect((await admin.call('POST', '/console/settings/test-mail', { body: { to: form.email } })).body).toMatchObject({
    statusCode: 502,
    message: expect.stringContaining('ECONNREFUSED'),
  });
  await served.guest.post('/user/register', form);
  await expect.poll(() => served.logged.join('')).toContain('will run again');
  const smtp = await startSmtpServer(smtpPort);
  onTestFinished(smtp.close);
  served.advance(MINUTE);
  await expect.poll(() => smtp.received.length).toBe(1);
  const [mail] = smtp.received;
  expect(mail).toMatchObject({ recipients: [form.email], from: { value: [{ address: 'portal@operator.example' }] } });
  expect(mail.text).toContain('Dear Ms Żółć');
  expect(mail.html).toContain('/confirm-registration?e=');
  expect((await admin.call('POST', '/console/settings/test-mail', { body: { to: form.email } })).status).toBe(200);
});
