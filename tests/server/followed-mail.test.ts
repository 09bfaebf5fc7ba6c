// What the console says about a newsletter or a support answer is what happened to its mail.
import { afterAll, beforeAll, expect, test } from 'vitest';
import { contactForm, linkIn, PASSWORD, product } from '../support/portal-client.ts';
import { freePort } from '../support/ports.ts';
import { startSmtpServer } from '../support/smtp-server.ts';
import { MINUTE, useOwnPortal } from '../support/test-portal.ts';

const port = await freePort();
let smtp = await startSmtpServer(port);
const portal = useOwnPortal({ SMTP_URL: smtp.url });
let admin;
beforeAll(async () => {
  admin = await portal.staff();
});
afterAll(() => smtp.close());

async function startMailServerAgain() {
  smtp = await startSmtpServer(port);
  portal.advance(MINUTE);
}

const failedJobs = async (name) => (await admin.get('/console/jobs')).docs.filter((job) => job.name === name);
const subscriber = (country, changes) =>
  portal.supplier({ activateNewsletter: true, software: [product(country)], ...changes });

async function publishNews(title, country) {
  const details = { kind: 'NEWS', title, content: 'Text', countries: [country], isPublished: true };
  const { id } = await admin.post('/console/articles', details);
  const path = `/console/articles/${id}`;
  return {
    path,
    save: (changes) => admin.call('PUT', path, { body: { ...details, ...changes } }),
    send: () => admin.post(`${path}/newsletter`),
    row: async () => (await admin.get('/console/articles', { kind: 'NEWS' })).docs.find((row) => row.id === id),
    mails: () => smtp.received.filter(({ subject }) => subject === title),
  };
}

async function ask(email) {
  const { reference } = await portal.guest.post('/user/contact/no_auth', contactForm({ email }));
  const path = `/console/support/${(await admin.get('/console/support', { search: reference })).docs[0].id}`;
  return { reference, read: () => admin.get(path), answer: (body) => admin.call('POST', `${path}/answer`, { body }) };
}

test('a newsletter to nobody is not the one sending, and a later one counts its mailed and refused mails', async () => {
  const news = await publishNews('For Estonia', 'ee');
  expect([await admin.get(`${news.path}/newsletter`), await news.send()]).toEqual(Array(2).fill({ recipients: 0 }));
  expect(await news.row()).toMatchObject({ newsletterSentAt: null, newsletter: null, canBeMailed: true });

  await subscriber('ee');
  const refused = await subscriber('ee', { email: 'nobody@estonia.example' });
  expect(await news.send()).toEqual({ recipients: 2 });
  await expect.poll(news.row).toMatchObject({
    newsletter: { recipients: 2, mailed: 1, waiting: 0, failed: 1, cancelled: 0 },
    canBeMailed: false,
  });
  expect(await failedJobs('send-newsletter')).toMatchObject([{ mail: { to: refused.email, subject: 'For Estonia' } }]);

  await admin.delete(`/console/suppliers/${refused.id}`);
  expect(await failedJobs('send-newsletter')).toEqual([]);
});

test('waiting newsletter mail follows an unsubscribe, a deactivation, a new address and a correction', async () => {
  const [leaver, deactivated, mover] = [await subscriber('lv'), await subscriber('lv'), await subscriber('lv')];
  await mover.post('/user/email/change', { email: 'moved@latvia.example', currentPassword: PASSWORD });
  const token = linkIn(await portal.mail('moved@latvia.example', /Confirm/)).searchParams.get('t');
  const news = await publishNews('For Latvia', 'lv');
  await smtp.close();
  await news.send();
  await expect.poll(() => failedJobs('send-newsletter')).toHaveLength(3);
  expect((await news.row()).newsletter).toMatchObject({ mailed: 0, waiting: 3 });

  await leaver.put('/user/newsletter/subscribe', { optIn: false });
  await admin.put(`/console/suppliers/${deactivated.id}/active`, { active: false });
  await portal.guest.post('/user/email/confirm', { token });
  await news.save({ content: 'Corrected' });
  await startMailServerAgain();
  await expect.poll(news.row).toMatchObject({ newsletter: { mailed: 1, waiting: 0, failed: 0, cancelled: 2 } });
  expect(news.mails()).toMatchObject([
    { recipients: ['moved@latvia.example'], text: expect.stringContaining('Corrected') },
  ]);
});

test('a withdrawal cancels waiting newsletter mail, and an item that reached nobody can be sent again', async () => {
  await subscriber('hu');
  const [withdrawn, deleted] = [await publishNews('Withdrawn', 'hu'), await publishNews('Deleted', 'hu')];
  await smtp.close();
  await Promise.all([withdrawn.send(), deleted.send()]);
  await expect.poll(() => failedJobs('send-newsletter')).toHaveLength(2);
  await withdrawn.save({ isPublished: false });
  await admin.delete(deleted.path);
  expect(await failedJobs('send-newsletter')).toEqual([]);
  expect(await withdrawn.row()).toMatchObject({ newsletter: { waiting: 0, cancelled: 1 }, canBeMailed: false });

  await startMailServerAgain();
  await withdrawn.save({ isPublished: true });
  await withdrawn.send();
  await expect.poll(withdrawn.row).toMatchObject({ newsletter: { mailed: 1, cancelled: 0 }, canBeMailed: false });
  expect([withdrawn.mails().length, deleted.mails().length]).toEqual([1, 0]);
});

test('a support answer shows that its mail waits, and then that it was mailed', async () => {
  const request = await ask('ada@guest.example');
  await smtp.close();
  await request.answer({ message: 'Hello.', close: true });
  await expect.poll(request.read).toMatchObject({ status: 'CLOSED', replies: [{ mail: 'RETRYING' }] });
  await startMailServerAgain();
  await expect.poll(request.read).toMatchObject({ status: 'CLOSED', replies: [{ mail: 'MAILED' }] });
});

test('a refused answer opens its request again, and the failed job names the mail but hides its text', async () => {
  const request = await ask('nobody@guest.example');
  await request.answer({ message: 'A private text.', close: true });
  await expect.poll(request.read).toMatchObject({
    status: 'OPEN',
    replies: [{ mail: 'REFUSED', refusal: expect.stringContaining('No such mailbox') }],
  });
  const jobs = await failedJobs('send-support-answer');
  expect(jobs.map(({ mail }) => mail)).toEqual([
    { to: 'nobody@guest.example', subject: `An answer to your request ${request.reference}` },
  ]);
  expect(JSON.stringify(jobs)).not.toContain('private');
});

test('of two answers written at the same time, the second is refused until its author has seen the first', async () => {
  const request = await ask('bea@guest.example');
  const { revision } = await request.read();
  const answers = await Promise.all(['One', 'Two'].map((message) => request.answer({ message, revision })));
  expect(answers.map(({ status }) => status).sort()).toEqual([200, 409]);
  await request.answer({ message: 'Three', revision: (await request.read()).revision });
  await expect
    .poll(request.read)
    .toMatchObject({ replies: [{ mail: 'MAILED' }, { message: 'Three', mail: 'MAILED' }] });
});

test('a save on top of a colleague’s withdrawal is refused', async () => {
  const news = await publishNews('Stale', 'be');
  const { revision } = await admin.get(news.path);
  expect((await news.save({ isPublished: false, revision })).status).toBe(200);
  expect((await news.save({ content: 'Mine', revision })).body.reason).toBe('changed_meanwhile');
  expect(await news.row()).toMatchObject({ isPublished: false, content: 'Text' });
});
