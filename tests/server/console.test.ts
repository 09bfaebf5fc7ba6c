import { describe, expect, test } from 'vitest';
import { runCli } from '../support/cli.ts';
import { linkIn, PASSWORD, product, registrationForm } from '../support/portal-client.ts';
import { freePort } from '../support/ports.ts';
import { startSmtpServer } from '../support/smtp-server.ts';
import { signInInvitedStaff } from '../support/staff-sign-in.ts';
import { freshStorage } from '../support/storage.ts';
import { startTestPortal, useTestPortal } from '../support/test-portal.ts';

const portal = useTestPortal();

describe('the queue', () => {
  test('is oldest first, pages, filters, and takes % and _ as text', async () => {
    const forms = [];
    for (const name of ['Queue 100% One', 'Queue Two', 'Queue Three'])
      forms.push(await portal.applicant({ companyName: name, software: [product('pt')] }));
    await portal.decide(forms[1].email, { status: 'ACCEPTED' }, 'pt');
    const reviewer = await portal.staff('reviewer');
    const names = async (q) =>
      (await reviewer.get('/console/registrations', { search: 'queue', ...q })).docs.map(
        ({ companyName }) => companyName,
      );
    expect(await names()).toEqual(['Queue 100% One', 'Queue Two', 'Queue Three']);
    expect(await names({ status: 'ACCEPTED' })).toEqual(['Queue Two']);
    expect(await names({ country: 'be' })).toEqual([]);
    expect(await names({ search: '%' })).toEqual(['Queue 100% One']);
    expect(await names({ search: 'THREE  till' })).toEqual(['Queue Three']);
    const { docs, ...facts } = await reviewer.get('/console/registrations', { search: 'queue', page: 2, limit: 2 });
    expect(docs).toMatchObject([{ email: forms[2].email, country: 'pt' }]);
    expect(facts).toEqual({
      totalDocs: 3,
      limit: 2,
      page: 2,
      totalPages: 2,
      offset: 2,
      hasPrevPage: true,
      hasNextPage: false,
      prevPage: 1,
      pagingCounter: 3,
    });
  });

  test('shows likely duplicates, but only from the reviewer’s countries', async () => {
    const twin = (companyName, email, phone, changes) => portal.applicant({ companyName, email, phone, ...changes });
    await twin('ACME-Pharma B.V.', 'one@gmail.com', '+32 2 111 11 11');
    await twin('Unrelated', 'two@gmail.com', '+32 2 222 22 22');
    await twin('Other name', 'x@other.example', '02 333 33 33', { website: 'http://www.acme.example/en' });
    await twin('Acme Pharma', 'y@hidden.example', '+32 2 444 44 44', { software: [product('nl')] });
    const { email } = await twin('Acme Pharma NV', 'three@gmail.com', '+32 2 333 33 33', { website: 'acme.example' });
    const { duplicates } = await (await portal.staff('reviewer')).get(
      `/console/registrations/${(await portal.waiting(email)).id}`,
    );
    expect(duplicates.map(({ companyName, shares }) => [companyName, shares])).toEqual([
      ['ACME-Pharma B.V.', ['company name']],
      ['Other name', ['phone number', 'website']],
    ]);
  });

  test('two reviewers deciding at once make one decision and one mail', async () => {
    const { email } = await portal.applicant();
    const path = `/console/registrations/${(await portal.waiting(email)).id}`;
    const [reviewer, admin] = [await portal.staff('reviewer'), await portal.staff()];
    const answers = await Promise.all([
      reviewer.call('POST', `${path}/decision`, { body: { status: 'ACCEPTED' } }),
      admin.call('POST', `${path}/decision`, { body: { status: 'REJECTED' } }),
    ]);
    expect(answers.map(({ status }) => status).sort()).toEqual([200, 409]);
    expect((await admin.get(path)).decisions).toHaveLength(1);
    await portal.mail(email, /Your registration/);
    expect(await portal.mails(email, /Your registration/)).toHaveLength(1);
  });

  test('an unconfirmed registration cannot be decided, and a country without a reviewer falls to the administrators', async () => {
    const form = registrationForm({ software: [product('lv')] });
    await portal.guest.post('/user/register', form);
    const admin = await portal.staff();
    const { id } = (await admin.get('/console/registrations', { search: form.email })).docs[0];
    expect(
      (await admin.call('POST', `/console/registrations/${id}/decision`, { body: { status: 'ACCEPTED' } })).status,
    ).toBe(409);
    await portal.confirm(form.email);
    expect((await portal.mail(portal.demo.admin.email, /Latvia waits/)).text).toContain(id);
  });
});

describe('staff', () => {
  test('are invited, changed, disabled and reset', async () => {
    const admin = await portal.staff();
    const details = { email: 'rita@staff.example', name: 'Rita Sample', role: 'REVIEWER', countries: ['nl'] };
    const takeUp = async (count) =>
      portal.guest.post('/console/auth/password', {
        token: linkIn(await portal.mail(details.email, /console/, count)).searchParams.get('t'),
        password: PASSWORD,
      });
    const signIn = () => portal.call('POST', '/console/auth/login', { body: { ...details, password: PASSWORD } });
    const { id } = await admin.post('/console/staff', details);
    expect((await admin.call('POST', '/console/staff', { body: details })).status).toBe(409);
    await takeUp(1);
    await expect(takeUp(1)).rejects.toThrow('Invalid token');
    const rita = portal.as((await signIn()).body.token);
    await admin.put(`/console/staff/${id}`, { ...details, countries: ['fr', 'it'] });
    expect((await rita.get('/console/countries')).map(({ code }) => code)).toEqual(['fr', 'it']);
    await admin.post(`/console/staff/${id}/disable`);
    expect([(await rita.call('GET', '/console/me')).status, (await signIn()).status]).toEqual([401, 403]);
    await admin.post(`/console/staff/${id}/reset`);
    expect((await signIn()).status).toBe(401);
    await takeUp(2);
    expect((await signIn()).status).toBe(200);
  });

  test('whose mistyped address is corrected are invited again, and the first link stops working', async () => {
    const admin = await portal.staff();
    const details = { email: 'noor@staff.example', name: 'Noor Sample', role: 'REVIEWER', countries: ['nl'] };
    const { id } = await admin.post('/console/staff', { ...details, email: 'nor@staff.example' });
    async function takeUp(email) {
      const token = linkIn(await portal.mail(email, /console/)).searchParams.get('t');
      return (await portal.call('POST', '/console/auth/password', { body: { token, password: PASSWORD } })).status;
    }
    await admin.put(`/console/staff/${id}`, details);
    await admin.put(`/console/staff/${id}`, { ...details, countries: ['fr'] });
    expect([await takeUp('nor@staff.example'), await takeUp(details.email)]).toEqual([400, 200]);
    const moved = { ...details, email: 'noor@moved.example', password: PASSWORD };
    await admin.put(`/console/staff/${id}`, moved);
    expect((await portal.call('POST', '/console/auth/login', { body: moved })).status).toBe(200);
  });

  test('cannot lose their last administrator, while another is only invited', async () => {
    const admin = await portal.staff();
    const me = await admin.get('/console/me');
    const second = { email: 'second@staff.example', name: 'Second', role: 'ADMIN', countries: [] };
    const { id } = await admin.post('/console/staff', second);
    for (const action of ['disable', 'reset', 'reset-password'])
      expect((await admin.call('POST', `/console/staff/${me.id}/${action}`)).status, action).toBe(409);
    const demotion = { body: { ...me, role: 'REVIEWER', countries: ['be'] } };
    expect((await admin.call('PUT', `/console/staff/${me.id}`, demotion)).status).toBe(409);
    await admin.post(`/console/staff/${id}/disable`);
  });

  test('who never accepted their invitation do not take a country’s mail from the administrators', async () => {
    const absent = { email: 'absent@staff.example', name: 'Absent', role: 'REVIEWER', countries: ['ee'] };
    await (await portal.staff()).post('/console/staff', absent);
    await portal.applicant({ software: [product('ee')] });
    await portal.mail(portal.demo.admin.email, /Estonia/);
    expect(await portal.mails(absent.email, /Estonia/)).toEqual([]);
  });
});

test('the initial countries have their flags, and guests see neither endpoints nor countries that are not offered', async () => {
  const countries = await portal.guest.get('/countries');
  const codes = (matches) =>
    countries
      .filter(matches)
      .map(({ code }) => code)
      .sort();
  expect(codes(() => true)).toEqual('at be cy ee es fr hu ie it lt lu lv nl pl pt ro'.split(' '));
  expect([
    codes((c) => c.baseline === 'NONE'),
    codes((c) => c.baseline === 'OPTIONAL'),
    codes((c) => c.chapter8Required),
    codes((c) => c.nams),
  ]).toEqual([['at'], ['ro'], ['lv', 'pt'], ['be', 'pt']]);
  expect(countries[0]).not.toHaveProperty('productionEndpoint');
});

test('serve: from an empty database and the staff command to a first registration, mailed over SMTP', async ({
  onTestFinished,
}) => {
  const storage = await freshStorage({ empty: true });
  const { output } = await runCli(
    ['staff', 'add', 'Root@Operator.example', '--admin', '--name', 'Sample Operator'],
    storage,
  );
  expect((await runCli(['staff', 'list'], storage)).output).toBe(
    'root@operator.example\tSample Operator\tAdministrator\tall\tinvited\n',
  );
  const smtpPort = await freePort();
  const served = await startTestPortal(
    { ...storage, SMTP_URL: `smtp://127.0.0.1:${smtpPort}`, MAIL_FROM: 'Portal <portal@operator.example>' },
    'serve',
  );
  onTestFinished(served.stop);
  const admin = await signInInvitedStaff(served, output);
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
  await expect.poll(() => smtp.received.length).toBe(1);
  const [mail] = smtp.received;
  expect(mail).toMatchObject({ recipients: [form.email], from: { value: [{ address: 'portal@operator.example' }] } });
  expect(mail.text).toContain('Dear Ms Żółć');
  expect(mail.html).toContain('/confirm-registration?e=');
  expect((await admin.call('POST', '/console/settings/test-mail', { body: { to: form.email } })).status).toBe(200);
});
