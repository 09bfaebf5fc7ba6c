import { expect, test } from 'vitest';
import { startBaseline } from '../support/baseline.ts';
import { seedStaff } from '../support/factories.ts';
import { linkIn, product, registrationForm } from '../support/portal-client.ts';
import { useSharedPortal } from '../support/test-portal.ts';

const portal = useSharedPortal();

const change = (owner, body) => owner.call('PATCH', '/user/company', { body });

async function applicationOf({ email }, country) {
  const admin = await portal.staff();
  const [{ id }] = (await admin.get('/console/registrations', { search: email, country })).docs;
  return admin.get(`/console/registrations/${id}`);
}

const changesIn = ({ changes }) => changes.map(({ label, before, after }) => [label, before, after]).sort();

test('an owner changes only what it names, and each reviewer sees the changes for its country', async () => {
  const owner = await portal.supplier({
    software: [product('be'), product('lu')],
    website: 'old.example',
    keyClients: 'Two chains',
  });
  const before = await owner.get('/user/profile');
  const renamed = { ...product('lu'), productName: 'Counter' };
  await owner.patch('/user/company', {
    address: { city: ' Gent ' },
    phone: '09 225 01 23',
    website: '',
    software: [renamed],
  });
  const { website, ...rest } = before;
  expect(await owner.get('/user/profile')).toEqual({
    ...rest,
    address: { ...before.address, city: 'Gent' },
    phone: '+3292250123',
    software: [product('be'), renamed],
    companyRevision: expect.not.stringMatching(before.companyRevision),
  });
  const ofCompany = [
    ['Address', '1 Sample Street\n1000 Brussels\nBelgium', '1 Sample Street\n1000 Gent\nBelgium'],
    ['Phone', '+32 2 555 01 23', '+32 9 225 01 23'],
    ['Website', website, ''],
  ];
  expect(changesIn(await applicationOf(owner, 'be'))).toEqual(ofCompany);
  expect(changesIn(await applicationOf(owner, 'lu'))).toEqual(
    [...ofCompany, ['Software', 'Till 1.0, by Sample Company', 'Counter 1.0, by Sample Company']].sort(),
  );

  expect((await change(owner, { phone: '02 555 01 24', revision: before.companyRevision })).body.reason).toBe(
    'changed_meanwhile',
  );
  for (const [body, field] of [
    [{ phone: '12' }, 'phone'],
    [{ companyName: ' ' }, 'companyName'],
    [{ activityAreas: [] }, 'activityAreas'],
    [{ email: 'stranger@team.example' }, 'email'],
    [{ companyName: 'Half saved', software: [product('be'), product('fr')] }, 'software.1.country'],
    [{ contactId: (await portal.supplier()).personId }, 'contactId'],
  ])
    expect(Object.keys((await change(owner, body)).body.fields)).toEqual([field]);
  await owner.patch('/user/company', {});
  expect((await applicationOf(owner, 'be')).changes).toHaveLength(3);
});

test('a new name is mailed to the reviewers, and a certificate keeps the name that was signed', async () => {
  const reviewer = await seedStaff(portal.platform, { countries: ['cy'] });
  const owner = await portal.connectedSupplier({ software: [product('cy')], companyName: 'Before Ltd' });
  const run = await startBaseline(owner);
  await run.upload();
  await (await portal.staff()).post(`/console/baselines/${run.statusId}/decision`, {
    status: 'CERTIFIED',
    message: 'By exception.',
  });
  const person = await portal.colleague(owner, 'VIEWER');
  await owner.patch('/user/company', {
    companyName: 'After Ltd',
    email: person.email.toUpperCase(),
    lastName: 'Contact',
  });
  expect((await portal.mail(reviewer.email, /changed its name/)).text).toContain('Before Ltd is now called After Ltd.');
  expect((await portal.guest.get(`/certificates/${(await run.status()).certificateId}`)).supplier).toBe('Before Ltd');
  expect(await applicationOf(person, 'cy')).toMatchObject({ companyName: 'After Ltd', contactName: 'Bo Contact' });

  await person.delete(`/user/team/members/${person.personId}`);
  expect((await applicationOf(owner, 'cy')).changes[0]).toMatchObject({
    label: 'Contact',
    after: `Ms Ada Sample\n${owner.email}`,
  });

  const email = `new-${owner.email}`;
  await owner.post('/user/email/change', { email, currentPassword: owner.password });
  const token = linkIn(await portal.mail(email, /Confirm your new/)).searchParams.get('t');
  await portal.guest.post('/user/email/confirm', { token });
  expect((await applicationOf({ email }, 'cy')).changes[0].after).toBe(`Ms Ada Sample\n${email}`);
});

test('a rejected supplier starts from what it entered, and another country hears what it corrects', async () => {
  const reviewer = await seedStaff(portal.platform, { countries: ['ee'] });
  const form = await portal.applicant({ software: [product('be'), product('ee')], furtherRemarks: 'First try' });
  const { email, password } = form;
  const load = (body) => portal.call('POST', '/user/register/rejected', { body });
  await portal.waiting(email, 'ee');
  expect((await load({ email, password })).status).toBe(409);
  await portal.decide(email, { status: 'REJECTED', reason: 'insufficient_info' }, 'be');
  expect((await load({ email, password: 'Not-The-One-1' })).status).toBe(401);
  const { body: entered } = await load({ email, password });
  expect(entered).toMatchObject({
    companyName: form.companyName,
    software: [product('be')],
    furtherRemarks: 'First try',
    stillInReview: ['Estonia'],
  });

  const open = await applicationOf(form, 'ee');
  await portal.guest.post('/user/register', {
    ...entered,
    password,
    termsAccepted: true,
    keyClients: 'Two chains',
    furtherRemarks: 'Second try',
  });
  const changed = await applicationOf(form, 'ee');
  expect(changed).toMatchObject({ status: 'PENDING_APPROVAL', furtherRemarks: 'First try', appliedAt: open.appliedAt });
  expect(changesIn(changed)).toEqual([['Key clients', '', 'Two chains']]);
  expect((await portal.mail(reviewer.email, /has changed/)).text).toContain('these details: Key clients.');
  const unseen = { body: { status: 'ACCEPTED', revision: open.revision } };
  expect((await (await portal.staff()).call('POST', `/console/registrations/${open.id}/decision`, unseen)).status).toBe(
    409,
  );
});

test('someone who registers an accepted company again is told to ask a colleague, and learns no name', async () => {
  const known = registrationForm({ companyName: 'Zeldzaam Kassa B.V.', website: 'zeldzaam.example' });
  const check = async (body) => (await portal.guest.post('/user/register/check', body)).seemsToExist;
  await portal.applicant(known);
  expect(await check({ companyName: known.companyName })).toBe(false);
  await portal.decide(known.email, { status: 'ACCEPTED' });
  const domain = known.email.split('@')[1];
  for (const body of [
    { companyName: 'zeldzaam kassa' },
    { email: `@${domain.toUpperCase()}` },
    { website: 'WWW.zeldzaam.example/en' },
  ])
    expect(await check(body), JSON.stringify(body)).toBe(true);
  expect([await check({}), await check({ companyName: 'Ander Kassa BV', email: 'x@gmail.com' })]).toEqual([
    false,
    false,
  ]);

  const second = registrationForm({ companyName: 'Zeldzaam Kassa', firstName: 'Bo', lastName: 'Late' });
  const answer = await portal.guest.post('/user/register', second);
  const { text } = await portal.mail(second.email, /Confirm your e-mail/);
  for (const told of [answer.notice, text]) expect(told).toContain('a colleague can invite you');
  expect(JSON.stringify(answer) + text).not.toMatch(new RegExp(`Ada|${domain}`));
  expect(await portal.guest.post('/user/register', registrationForm())).toEqual({ confirmationNeeded: true });
});
