import { once } from 'node:events';
import { sql } from 'drizzle-orm';
import { afterAll, expect, test } from 'vitest';
import { WebSocket } from 'ws';
import { startBaseline } from '../support/baseline.ts';
import { contactForm, linkIn, PASSWORD, product } from '../support/portal-client.ts';
import { freePort } from '../support/ports.ts';
import { startSmtpServer } from '../support/smtp-server.ts';
import { pathOf } from '../support/soap-client.ts';
import { DAY, HOUR, MINUTE, useOwnPortal } from '../support/test-portal.ts';

const smtp = await startSmtpServer(await freePort());
const portal = useOwnPortal({ SMTP_URL: smtp.url });
afterAll(smtp.close);
const received = (subject) => smtp.received.filter((mail) => subject.test(mail.subject));

test('news is shown by country and priority, drafts are hidden, and a newsletter is sent once with a one-click unsubscribe', async () => {
  const admin = await portal.staff();
  const [reader, abroad, silent] = [
    await portal.supplier({ activateNewsletter: true }),
    await portal.supplier({ activateNewsletter: true, software: [product('pt')] }),
    await portal.supplier(),
  ];
  const write = (changes) =>
    admin.post('/console/articles', { kind: 'NEWS', title: 'News', content: 'Text', isPublished: true, ...changes });
  const item = await write({
    title: 'Urgent\r\nBcc: x@other.example',
    content: '<img src=x> See **[the FAQ](/portal/faq)**',
    countries: ['be'],
    sortingPriority: 3,
  });
  const draft = await write({ title: 'Draft', isPublished: false });
  await write({ title: 'Newest', sortingPriority: 1 });
  expect([(await reader.get('/sws-news'))[0].id, (await reader.get('/news')).docs[0].title]).toEqual([
    item.id,
    'Newest',
  ]);
  expect((await abroad.get('/sws-news')).filter(({ id }) => [item.id, draft.id].includes(id))).toEqual([]);
  expect((await abroad.get('/sws-docs')).filter(({ docCategory }) => docCategory === 'NAMS')).toHaveLength(1);
  expect(
    (await (await portal.supplier({ software: [product('nl')] })).get('/sws-docs')).filter(
      ({ docCategory }) => docCategory === 'NAMS',
    ),
  ).toEqual([]);

  const send = ({ id }) => admin.call('POST', `/console/articles/${id}/newsletter`);
  expect([(await send(draft)).status, (await send(item)).body, (await send(item)).status]).toEqual([
    409,
    { recipients: 1 },
    409,
  ]);
  await expect.poll(() => received(/^Urgent/)).toHaveLength(1);
  const [mail] = received(/^Urgent/);
  expect([mail.recipients, mail.subject, mail.headers.has('bcc')]).toEqual([
    [reader.email],
    'Urgent Bcc: x@other.example',
    false,
  ]);
  expect(mail.html).toContain(`&lt;img src=x&gt; See <a href="${portal.url}/portal/faq"`);
  expect(mail.text).toContain(`See the FAQ (${portal.url}/portal/faq)`);
  const { unsubscribe, 'unsubscribe-post': oneClick } = mail.headers.get('list');
  expect(oneClick.name).toBe('List-Unsubscribe=One-Click');
  const click = async (url) =>
    (await fetch(url, { method: 'POST', body: new URLSearchParams({ 'List-Unsubscribe': 'One-Click' }) })).status;
  expect([await click(unsubscribe.url.slice(0, -4)), await click(unsubscribe.url)]).toEqual([400, 200]);
  expect(
    await Promise.all([reader, abroad, silent].map(async (who) => (await who.get('/user/profile')).activateNewsletter)),
  ).toEqual([false, true, false]);
});

test('a support request is stored with its transaction, mailed, answered and closed', async () => {
  const supplier = await portal.connectedSupplier();
  await supplier.soap.post(pathOf('SinglePack'), '<broken\0');
  const [{ nmvsTrxId }] = await supplier.log();
  const form = contactForm({ email: supplier.email, description: '<script>x</script>\r\nSecond line', nmvsTrxId });
  expect(
    (await (await portal.signIn(portal.demo.supplier)).call('POST', '/user/contact/auth', { body: form })).status,
  ).toBe(404);
  const { reference } = await supplier.post('/user/contact/auth', form);
  expect((await portal.mail('support@portal.example', new RegExp(reference))).html).toContain(
    '&lt;script&gt;x&lt;/script&gt;<br>Second line',
  );
  expect((await portal.mail(supplier.email, new RegExp(reference))).text).not.toContain('Second line');

  const reviewer = await portal.staff('reviewer');
  const [{ id }] = (await reviewer.get('/console/support', { search: reference.toLowerCase() })).docs;
  const path = `/console/support/${id}`;
  expect(await reviewer.get(path)).toMatchObject({
    status: 'OPEN',
    signedIn: true,
    transaction: { returnCode: 'NMVS_TE_XM_01' },
  });
  expect((await reviewer.call('POST', `${path}/answer`, { body: {} })).status).toBe(400);
  await reviewer.post(`${path}/answer`, { message: 'Close your tags.', close: true });
  await expect
    .poll(() => received(/^An answer/))
    .toMatchObject([
      { text: expect.stringContaining('Close your tags.'), replyTo: { text: 'support@portal.example' } },
    ]);
  expect((await reviewer.get('/console/support', { status: 'CLOSED' })).docs).toMatchObject([
    { id, replies: [{ by: 'Sample Reviewer' }] },
  ]);
  expect(Object.keys((await portal.call('POST', '/user/contact/no_auth', { body: {} })).body.fields).join(' ')).toBe(
    'firstName lastName email country reason environment application priority description',
  );
});

test('without a support desk, a request from the United Kingdom is mailed to its reviewer', async () => {
  const admin = await portal.staff();
  const email = 'uma@staff.example';
  await admin.post('/console/staff', { email, name: 'Uma Sample', role: 'REVIEWER', countries: ['uk'] });
  const token = linkIn(await portal.mail(email, /console/)).searchParams.get('t');
  await portal.guest.post('/console/auth/password', { token, password: PASSWORD });
  const { supportEmail } = await portal.guest.get('/portal-setting/site');
  await portal.platform.db.execute(sql`delete from settings where name = 'support'`);
  const { reference } = await portal.guest.post('/user/contact/no_auth', contactForm({ country: 'gb' }));
  await admin.put('/console/settings/support-email', { email: supportEmail });
  await expect
    .poll(() => received(new RegExp(`^Support request ${reference}`)))
    .toMatchObject([{ recipients: [email] }]);
});

test('scheduled maintenance is announced, begins and ends by the clock', async () => {
  const [startsAt, endsAt] = [1, 2].map((hours) => new Date(Date.now() + hours * HOUR).toISOString());
  const set = async (body) => (await portal.staff()).call('PUT', '/console/notices/maintenance', { body });
  expect((await set({ enabled: false, startsAt: endsAt, endsAt: startsAt })).status).toBe(400);
  await set({ enabled: false, startsAt, endsAt });
  const states = [];
  for (let hour = 0; hour < 3; hour += 1) {
    states.push([
      (await portal.guest.get('/portal-setting/maintenance/due')).due,
      (await portal.guest.get('/portal-setting/maintenance')).enabled,
    ]);
    portal.advance(HOUR + MINUTE);
  }
  expect(states).toEqual([
    [true, false],
    [false, true],
    [false, false],
  ]);
});

test('telemetry is acknowledged once stored, throttled, limited to ten events, and kept 90 days', async () => {
  const supplier = await portal.supplier();
  const socket = new WebSocket(`${portal.url.replace('http', 'ws')}/api/live`);
  const acks = [];
  socket.on('message', (data) => JSON.parse(data).type === 'ack' && acks.push(JSON.parse(data).batch));
  await once(socket, 'open');
  socket.send(JSON.stringify({ type: 'auth', token: supplier.token }));
  await once(socket, 'message');
  const send = (batch, length) =>
    socket.send(
      JSON.stringify({
        type: 'telemetry',
        batch,
        events: Array(length).fill({ kind: 'analytics_event', name: `batch ${batch}\0` }),
      }),
    );
  const stored = async () =>
    (
      await portal.platform.db.execute(
        sql`select name, count(*)::int from telemetry where kind = 'analytics_event' group by 1 order by 1`,
      )
    ).rows;
  send(1, 10);
  send(2, 1);
  await expect.poll(() => acks).toEqual([1]);
  portal.advance(3000);
  send(3, 1);
  await expect.poll(() => acks).toEqual([1, 3]);
  send(4, 11);
  expect((await once(socket, 'close'))[0]).toBe(1008);
  expect(await stored()).toEqual([
    { name: 'batch 1', count: 10 },
    { name: 'batch 3', count: 1 },
  ]);
  portal.advance(91 * DAY);
  await expect.poll(stored).toEqual([]);
});

test('the overview counts a week’s work, for the reviewer’s own countries', async () => {
  const supplier = await portal.connectedSupplier({ software: [product('lu')] });
  const thisWeek = async (who) => (await (await portal.staff(who)).get('/console/overview')).at(-1);
  // Moves to the Tuesday of a later week, which has no data from other tests.
  portal.advance((((9 - new Date().getUTCDay()) % 7) + 7) * DAY);
  const later = { ...(await portal.signIn(supplier)), soap: supplier.soap };
  const run = await startBaseline(later);
  await run.upload();
  await later.post('/sws-docs/register-telemetry', { docTitle: 'Getting started' });
  const { email } = await portal.applicant({ software: [product('lu')] });
  portal.advance(5 * HOUR);
  await portal.decide(email, { status: 'ACCEPTED' }, 'lu');
  await (await portal.staff()).post(`/console/baselines/${run.statusId}/decision`, {
    status: 'CERTIFIED',
    message: 'By exception.',
  });
  expect(await thisWeek('admin')).toMatchObject({
    registrations: 1,
    certifications: 1,
    downloads: 1,
    registrationWait: 5,
    baselineWait: 5,
  });
  expect(await thisWeek('reviewer')).toMatchObject({
    registrations: 0,
    certifications: 0,
    downloads: 0,
    baselineWait: null,
  });
});
