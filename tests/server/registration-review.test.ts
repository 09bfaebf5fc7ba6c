import { expect, test } from 'vitest';
import { PDF, startBaseline } from '../support/baseline.ts';
import { linkIn, product, registrationForm } from '../support/portal-client.ts';
import { DAY, HOUR, useSharedPortal } from '../support/test-portal.ts';

const portal = useSharedPortal();
const register = (body) => portal.call('POST', '/user/register', { body });

async function openApplication(admin, email, country = 'be') {
  const path = `/console/registrations/${(await portal.waiting(email, country, admin)).id}`;
  return { ...(await admin.get(path)), decide: (body) => admin.call('POST', `${path}/decision`, { body }) };
}

test('consent is stored only for the version of the terms that the applicant read', async () => {
  const admin = await portal.staff();
  const { version } = await portal.guest.get('/legal/terms');
  const form = registrationForm();
  expect((await register({ ...form, termsVersion: version - 1 })).body).toMatchObject({
    statusCode: 409,
    fields: { termsAccepted: expect.stringContaining('have changed') },
  });
  expect((await register({ ...form, termsVersion: version })).status).toBe(201);
  await portal.confirm(form.email);
  const application = await openApplication(admin, form.email);
  expect(application.termsVersion).toBe(version);
  await application.decide({ status: 'REJECTED' });
  expect((await register({ ...form, termsVersion: version - 1 })).status).toBe(409);
  expect((await admin.get(`/console/registrations/${application.id}`)).status).toBe('REJECTED');
});

test('a deactivated supplier can be accepted only after it is activated, and no mail promises a sign-in before', async () => {
  const admin = await portal.staff();
  const { email } = await portal.applicant();
  const { supplierId, decide } = await openApplication(admin, email);
  await admin.put(`/console/suppliers/${supplierId}/active`, { active: false });
  expect((await decide({ status: 'ACCEPTED' })).body).toMatchObject({ statusCode: 409, reason: 'inactive_sws' });
  expect((await portal.waiting(email, 'be', admin)).deactivatedAt).toEqual(expect.any(String));
  await admin.put(`/console/suppliers/${supplierId}/active`, { active: true });
  expect((await portal.mail(email, /active again/)).text).not.toContain('You can sign in');
  expect((await decide({ status: 'ACCEPTED' })).status).toBe(200);
});

test('a supplier that another country has accepted is sent to its profile to apply again', async () => {
  const supplier = await portal.supplier();
  await supplier.post('/user/country/register', { software: [product('pt')] });
  await portal.decide(supplier.email, { status: 'REJECTED' }, 'pt');
  expect(linkIn(await portal.mail(supplier.email, /Portugal was rejected/)).pathname).toBe('/portal/profile');
});

test('a refused sign-in ends with the advice to apply again only if a rejection allows it', async () => {
  const form = await portal.applicant({ software: [product('be'), product('pt')] });
  const refusal = async () => (await portal.call('POST', '/user/auth/login', { body: form })).body;
  await portal.decide(form.email, { status: 'REJECTED', reason: 'insufficient_info' });
  await portal.decide(form.email, { status: 'REJECTED_PERMANENTLY' }, 'pt');
  expect(await refusal()).toMatchObject({
    reason: 'insufficient_info',
    message: expect.stringMatching(/^Portugal .* final\.\nBelgium .* You may apply again\.$/),
  });
  await register({ ...form, software: [product('be')] });
  await portal.decide(form.email, { status: 'REJECTED_PERMANENTLY' });
  expect((await refusal()).message).not.toContain('again');
});

test('a decision does not apply to an application that its reviewer has not seen', async () => {
  const admin = await portal.staff();
  const form = await portal.applicant();
  const first = await openApplication(admin, form.email);
  await portal.decide(form.email, { status: 'REJECTED' });
  await register(form);
  const second = await openApplication(admin, form.email);
  expect((await first.decide({ status: 'ACCEPTED', revision: first.revision })).body.reason).toBe('changed_meanwhile');
  expect((await second.decide({ status: 'ACCEPTED', revision: second.revision })).status).toBe(200);
});

test('the queue’s search ignores accents', async () => {
  const { email } = await portal.applicant({ companyName: 'Müller Łódź', lastName: 'Goncalves' });
  const admin = await portal.staff();
  for (const search of ['muller lodz', 'MÜLLER Gonçalves'])
    expect((await admin.get('/console/registrations', { search })).docs, search).toContainEqual(
      expect.objectContaining({ email }),
    );
});

test('a past week of the overview stays the same after a new application, submission or revocation', async () => {
  // Moves to the Tuesday of a later week, which has no data from other tests.
  portal.advance((((9 - new Date().getUTCDay()) % 7) + 35) * DAY);
  const form = await portal.applicant();
  const supplier = await portal.connectedSupplier();
  const run = await startBaseline(supplier);
  await run.upload();
  portal.advance(3 * HOUR);
  let admin = await portal.staff();
  await portal.decide(form.email, { status: 'REJECTED' });
  await admin.post(`/console/baselines/${run.statusId}/decision`, { status: 'CERTIFIED', message: 'By exception.' });
  const week = (await admin.get('/console/overview')).at(-1);
  expect(week).toMatchObject({ registrations: 2, registrationWait: 1.5, certifications: 1, baselineWait: 3 });

  portal.advance(7 * DAY);
  admin = await portal.staff();
  await register(form);
  await portal.decide(form.email, { status: 'REJECTED' });
  await register(form);
  await admin.post(`/console/baselines/${run.statusId}/revoke`, { message: 'A mistake.' });
  const body = new FormData();
  body.append('file', new Blob([PDF]), 'protocol.pdf');
  body.append('statusId', run.statusId);
  await (await portal.signIn(supplier)).post('/baseline/status/upload', body);
  await portal.waiting(form.email, 'be', admin);
  expect((await admin.get('/console/overview')).slice(-2)).toEqual([
    week,
    expect.objectContaining({ registrations: 2, registrationWait: 0, certifications: 0 }),
  ]);
});
