import { sql } from 'drizzle-orm';
import { expect, test } from 'vitest';
import { startBaseline } from '../support/baseline.ts';
import { useCheapCrypto } from '../support/cheap-crypto.ts';
import { registrationForm } from '../support/portal-client.ts';
import { pdfText } from '../support/read-pdf.ts';
import { demoSoapClient } from '../support/soap-client.ts';
import { signInInvitedStaff } from '../support/staff-sign-in.ts';
import { freshStorage } from '../support/storage.ts';
import { digestOf } from '../support/stored-data.ts';
import { startTestPortal } from '../support/test-portal.ts';

useCheapCrypto();

const KEPT_TABLES = ['users', 'staff', 'legal_texts', 'sandbox_users', 'certificates', 'baselines', 'countries'];

test('serve disables a demo’s samples and keeps the other data, and the demo then refuses to start', async ({
  onTestFinished,
}) => {
  const storage = await freshStorage();
  const trial = await startTestPortal(storage);
  const { demo } = trial;
  const sampleAdmin = await trial.staff();
  const supplier = await trial.connectedSupplier();
  const run = await startBaseline(supplier);
  await run.upload();
  await sampleAdmin.post(`/console/baselines/${run.statusId}/decision`, { status: 'CERTIFIED', message: 'A trial.' });
  const reviewer = await (await trial.staff('reviewer')).get('/console/me');
  await sampleAdmin.put(`/console/staff/${reviewer.id}`, { ...reviewer, email: 'renamed@staff.example' });
  const belgium = (await sampleAdmin.get('/console/countries')).find(({ code }) => code === 'be');
  await sampleAdmin.put('/console/countries/be', { ...belgium, productionEndpoint: 'https://own.example' });
  await sampleAdmin.put('/console/legal/imprint', { markdown: 'Run by us.' });
  await sampleAdmin.post('/console/staff', {
    email: 'root@operator.example',
    name: 'Root',
    role: 'ADMIN',
    countries: [],
  });
  const { text: invitation } = await trial.mail('root@operator.example', /console/);
  const rowsBefore = {};
  for (const table of KEPT_TABLES)
    rowsBefore[table] = (await trial.rows(sql`select from ${sql.identifier(table)}`)).length;
  await trial.stop();

  const settings = { ...storage, SMTP_URL: 'smtp://127.0.0.1:9', PUBLIC_URL: 'https://portal.example' };
  const served = await startTestPortal(settings, 'serve');
  let stopping;
  onTestFinished(() => stopping ?? served.stop());
  expect(served.logged.join('')).toMatch(
    /disabled: admin@sample.example, renamed@staff.example, supplier@sample.example.*withdrawn.*18 countries.*support address/s,
  );
  for (const body of [demo.admin, { ...demo.reviewer, email: 'renamed@staff.example' }])
    expect((await served.call('POST', '/console/auth/authenticator', { body })).status).toBe(403);
  expect((await served.call('POST', '/user/auth/login', { body: demo.supplier })).body.reason).toBe('inactive_sws');
  const url = `https://127.0.0.1:${served.env.SANDBOX_PORT}`;
  expect((await demoSoapClient(demo).with({ url }).send('G482')).code).toBe('FE_AU_02');
  expect((await served.call('POST', '/user/register', { body: registrationForm() })).body.reason).toBe(
    'registration_closed',
  );
  expect((await served.guest.get('/legal/terms')).markdown).toContain('[[operator name]]');
  expect((await served.guest.get('/legal/imprint')).markdown).toBe('Run by us.');
  expect((await served.guest.get('/portal-setting/site')).supportEmail).toBe(null);

  const admin = await signInInvitedStaff(served, invitation);
  const contacts = (await admin.get('/console/countries')).flatMap((country) => [
    country.phone,
    country.iqeEndpoint,
    country.productionEndpoint,
  ]);
  expect(contacts.filter(Boolean)).toEqual(['https://own.example']);
  await admin.put('/console/legal/terms', { markdown: 'Our terms.' });
  expect((await served.guest.get('/legal/terms')).version).toBe(2);

  const status = await served.as(supplier.token).get('/baseline/status/one', { id: run.statusId });
  expect(status).not.toHaveProperty('endpoints');
  expect(await served.guest.get(`/certificates/${status.certificateId}`)).toMatchObject({
    status: 'VALID',
    demo: true,
  });
  expect(await pdfText(await served.guest.get(`/certificates/${status.certificateId}/pdf`))).toContain('DEMO');

  // These requests came with no forwarded address, although the portal's address says that there is a proxy.
  expect((await admin.get('/console/me')).proxyProblem).toContain('X-Forwarded-For');
  expect(served.takeErrors().join()).toContain('X-Forwarded-For');
  const forwarded = await admin.call('GET', '/console/me', { headers: { 'x-forwarded-for': '192.0.2.1' } });
  expect(forwarded.body).not.toHaveProperty('proxyProblem');
  expect(forwarded.headers.get('strict-transport-security')).toBe('max-age=31536000');

  stopping = served.stop();
  await stopping;
  const after = await digestOf(storage);
  for (const table of KEPT_TABLES) expect(after[table].rows, table).toBeGreaterThanOrEqual(rowsBefore[table]);
  await expect(startTestPortal(storage)).rejects.toThrow(/^The demo does not run on .*serve" has used it/);
  expect(await digestOf(storage)).toEqual(after);
});
