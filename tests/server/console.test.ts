import { describe, expect, test } from 'vitest';
import { linkIn, PASSWORD, product, registrationForm } from '../support/portal-client.ts';
import { DAY, useSharedPortal } from '../support/test-portal.ts';

const portal = useSharedPortal();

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
    const similar = (companyName, email, phone, changes) => portal.applicant({ companyName, email, phone, ...changes });
    await similar('ACME-Pharma B.V.', 'one@gmail.com', '+32 2 111 11 11');
    await similar('Unrelated', 'two@gmail.com', '+32 2 222 22 22');
    await similar('Other name', 'x@other.example', '02 333 33 33', { website: 'http://www.acme.example/en' });
    await similar('Acme Pharma', 'y@hidden.example', '+32 2 444 44 44', { software: [product('nl')] });
    const { email } = await similar('Acme Pharma NV', 'three@gmail.com', '+32 2 333 33 33', {
      website: 'acme.example',
    });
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

  test('an unconfirmed registration cannot be decided, and the administrators are mailed for a country without a reviewer', async () => {
    const form = registrationForm({ software: [product('lv')] });
    await portal.guest.post('/user/register', form);
    const admin = await portal.staff();
    const { id } = (await admin.get('/console/registrations', { search: form.email })).docs[0];
    expect(
      (await admin.call('POST', `/console/registrations/${id}/decision`, { body: { status: 'ACCEPTED' } })).status,
    ).toBe(409);
    await portal.confirm(form.email);
    expect((await portal.mail(portal.demo.admin.email, /Latvia is waiting/)).text).toContain(id);
  });
});

describe('staff', () => {
  test('are invited, changed, disabled and reset', async () => {
    const admin = await portal.staff();
    const details = { email: 'rita@staff.example', name: 'Rita Sample', role: 'REVIEWER', countries: ['nl'] };
    const acceptInvitation = async (count) =>
      portal.guest.post('/console/auth/password', {
        token: linkIn(await portal.mail(details.email, /console/, count)).searchParams.get('t'),
        password: PASSWORD,
      });
    const signIn = () => portal.call('POST', '/console/auth/login', { body: { ...details, password: PASSWORD } });
    const { id } = await admin.post('/console/staff', details);
    expect((await admin.call('POST', '/console/staff', { body: details })).status).toBe(409);
    await acceptInvitation(1);
    await expect(acceptInvitation(1)).rejects.toThrow('Invalid token');
    const rita = portal.as((await signIn()).body.token);
    await admin.put(`/console/staff/${id}`, { ...details, countries: ['fr', 'it'] });
    expect((await rita.get('/console/countries')).map(({ code }) => code)).toEqual(['fr', 'it']);
    await admin.post(`/console/staff/${id}/disable`);
    expect([(await rita.call('GET', '/console/me')).status, (await signIn()).status]).toEqual([401, 403]);
    await admin.post(`/console/staff/${id}/reset`);
    expect((await signIn()).status).toBe(401);
    await acceptInvitation(2);
    expect((await signIn()).status).toBe(200);
  });

  test('whose mistyped address is corrected are invited again, and the first link stops working', async () => {
    const admin = await portal.staff();
    const details = { email: 'noor@staff.example', name: 'Noor Sample', role: 'REVIEWER', countries: ['nl'] };
    const { id } = await admin.post('/console/staff', { ...details, email: 'nor@staff.example' });
    async function acceptInvitation(email) {
      const token = linkIn(await portal.mail(email, /console/)).searchParams.get('t');
      return (await portal.call('POST', '/console/auth/password', { body: { token, password: PASSWORD } })).status;
    }
    await admin.put(`/console/staff/${id}`, details);
    await admin.put(`/console/staff/${id}`, { ...details, countries: ['fr'] });
    expect([await acceptInvitation('nor@staff.example'), await acceptInvitation(details.email)]).toEqual([400, 200]);
    const moved = { ...details, email: 'noor@moved.example', password: PASSWORD };
    await admin.put(`/console/staff/${id}`, moved);
    expect((await portal.call('POST', '/console/auth/login', { body: moved })).status).toBe(200);
  });

  test('whose invitation has expired are shown as such, and can get a new link until they have a password', async () => {
    const details = { email: 'late@staff.example', name: 'Late Sample', role: 'REVIEWER', countries: ['nl'] };
    const { id } = await (await portal.staff()).post('/console/staff', details);
    await portal.mail(details.email, /console/);
    portal.advance(3 * DAY);
    const admin = await portal.staff();
    const listed = async () => (await admin.get('/console/staff')).find((member) => member.id === id);
    expect(await listed()).toMatchObject({ invited: true, invitationExpired: true });
    await admin.post(`/console/staff/${id}/invitation`);
    expect(await listed()).toMatchObject({ invited: true, invitationExpired: false });
    const token = linkIn(await portal.mail(details.email, /console/, 2)).searchParams.get('t');
    await portal.guest.post('/console/auth/password', { token, password: PASSWORD });
    expect((await admin.call('POST', `/console/staff/${id}/invitation`)).status).toBe(409);
    expect(await listed()).toMatchObject({ invited: false, invitationExpired: false });
  });

  test('are not changed on top of a colleague’s change', async () => {
    const admin = await portal.staff();
    const details = { email: 'twice@staff.example', name: 'Twice Edited', role: 'REVIEWER', countries: ['nl'] };
    const { id } = await admin.post('/console/staff', details);
    const listed = async () => (await admin.get('/console/staff')).find((member) => member.id === id);
    const opened = await listed();
    await admin.put(`/console/staff/${id}`, { ...opened, countries: ['fr'] });
    const stale = await admin.call('PUT', `/console/staff/${id}`, { body: { ...opened, title: 'Lead' } });
    expect(stale.body.reason).toBe('changed_meanwhile');
    expect(await listed()).toMatchObject({ countries: ['fr'], title: null });
  });

  test('cannot lose their last administrator, even if another one is invited', async () => {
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

  test('who have not accepted their invitation get no mail about a country, and the administrators get it', async () => {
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
  expect(codes(() => true)).toEqual('at be cy ee es fr hu it lu lv mt nl pl pt ro si'.split(' '));
  expect([
    codes((c) => c.baseline === 'NONE'),
    codes((c) => c.baseline === 'OPTIONAL'),
    codes((c) => c.chapter8Required),
    codes((c) => c.nams),
  ]).toEqual([['at'], ['ro'], ['lv', 'pt'], ['be', 'pt']]);
  expect(countries[0]).not.toHaveProperty('productionEndpoint');
});
