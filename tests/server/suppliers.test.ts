import { beforeAll, expect, test } from 'vitest';
import { PDF, startBaseline } from '../support/baseline.ts';
import { answersPacks } from '../support/checks.ts';
import { seedStaff } from '../support/factories.ts';
import { formOf } from '../support/forms.ts';
import { contactForm, eventually, product } from '../support/portal-client.ts';
import { DAY, useOwnPortal } from '../support/test-portal.ts';

const portal = useOwnPortal();
const MALTA = { software: [product('mt')] };
let accounts;
let idle;
let busy;
let run;

const malta = () => portal.staff(accounts.mt);
const list = async (query) => (await (await malta()).get('/console/suppliers', undefined, query)).docs;
const names = async (query) => (await list(query)).map(({ companyName }) => companyName);

beforeAll(async () => {
  accounts = {
    mt: await seedStaff(portal.platform, { countries: ['mt'] }),
    cy: await seedStaff(portal.platform, { countries: ['cy'] }),
  };
  idle = await portal.connectedSupplier({ ...MALTA, companyName: '=Idle, "Ltd"' });
  busy = await portal.connectedSupplier({ companyName: 'Büsy', software: [product('mt'), product('cy')] });
});

test('a row follows the supplier’s own software, and holds nothing of another country', async () => {
  const [pack] = (await idle.createSet()).active;
  await idle.post('/sandbox/send', { operation: 'G110', packs: [{ ...pack, batchId: pack.batchId.toLowerCase() }] });
  const { active } = await busy.createSet();
  for (const each of active.slice(0, 2))
    await busy.soap.send('G110', { ...each, serialNumber: each.serialNumber.toUpperCase() }, { version: 'v4' });
  await busy.put('/sandbox/conditions', { fault: 'OUTAGE', calls: 3 });
  for (const _call of [1, 2, 3]) await busy.soap.send('G110', active[0]);
  expect(await list()).toMatchObject([
    { id: idle.id, stage: 'REGISTERED', lastCallAt: null, mostCommonError: null, interfaceVersions: [] },
    {
      id: busy.id,
      country: 'mt',
      stage: 'CONNECTED',
      mostCommonError: 'NMVS_NC_PC_02',
      interfaceVersions: ['v4', 'v5'],
      steps: null,
    },
  ]);

  run = await startBaseline(busy);
  await run.play(run.steps.slice(0, 1));
  for (const secret of await answersPacks(busy, run.id)) await busy.soap.send('G110', secret);
  await busy.post('/user/contact/auth', contactForm({ country: 'mt' }));
  expect(await list({ search: 'busy', stage: 'testing' })).toMatchObject([
    { steps: { passed: 1, total: run.steps.length } },
  ]);
  const reviewer = await malta();
  const causes = () => reviewer.get('/console/overview/causes');
  await eventually(async () => (await causes())[0]?.count === 2, 'the diagnoses');
  expect(await causes()).toMatchObject([{ name: 'CASE_CHANGED', suppliers: 1 }]);
  expect(await reviewer.get(`/console/suppliers/${busy.id}`)).toMatchObject({
    people: [{ email: busy.email }],
    baselines: [{ id: run.statusId }],
    requests: [{ status: 'OPEN' }],
    errors: [{ name: 'NMVS_NC_PC_02', count: 2 }],
  });
  expect(await (await portal.staff(accounts.cy)).get(`/console/suppliers/${busy.id}`)).toMatchObject({
    registrations: [{ countryName: 'Cyprus' }],
    progress: [{ stage: 'CONNECTED', steps: null }],
    baselines: [],
    requests: [],
  });
  for (const table of ['causes', 'errors'])
    expect(await reviewer.get(`/console/overview/${table}`, undefined, { country: 'be' })).toEqual([]);
  expect(await list({ country: 'cy' })).toEqual([]);
});

test('a supplier is stuck after 14 days without a new step, however often it calls', async () => {
  portal.advance(10 * DAY);
  await run.send(run.steps[1]);
  portal.advance(5 * DAY);
  expect(await names({ stuck: 'true' })).toEqual(['=Idle, "Ltd"']);
  portal.advance(10 * DAY);
  await run.play(run.steps.slice(0, 2));
  expect(await names({ stuck: 'true' })).toHaveLength(2);

  Object.assign(busy, await portal.signIn(busy), { id: busy.id });
  await run.upload();
  portal.advance(15 * DAY);
  expect(await list({ stuck: 'false' })).toMatchObject([{ stage: 'SUBMITTED', steps: { passed: 2 } }]);
});

test('the funnel and the downloads count the range, and keep users’ text as text', async () => {
  await portal.applicant(MALTA);
  const reviewer = await malta();
  const funnel = async (query) =>
    (await reviewer.get('/console/overview/funnel', undefined, query)).map(({ count }) => count);
  expect(await funnel()).toEqual([3, 2, 1, 1, 1, 0]);
  expect(await funnel({ from: '2020-01-01', to: '2020-12-31' })).toEqual([0, 0, 0, 0, 0, 0]);
  const byYear = await reviewer.get('/console/overview', undefined, { from: '2000-01-01' });
  expect(byYear.reduce((sum, { registrations }) => sum + registrations, 0)).toBe(3);
  const csv = async (path) => (await reviewer.get(path, undefined, { format: 'csv' })).toString().split('\r\n');
  expect((await csv('/console/suppliers'))[1]).toContain(`"'=Idle, ""Ltd""",${idle.email},Malta,Registered`);
  expect((await csv('/console/overview/funnel')).slice(0, 2)).toEqual(['\ufeffStage,Registrations', 'Applied,3']);
  expect((await reviewer.call('GET', '/console/overview', { query: { from: '2027-02-30' } })).status).toBe(400);
});

test('an ending version is shown to both sides, and a reminder names it once a day', async () => {
  const supplier = await portal.connectedSupplier({ ...MALTA, companyName: 'Old Till' });
  await supplier.soap.send('G110', (await supplier.createSet()).active[0], { version: 'v4' });
  expect(await names({ ending: 'true' })).toEqual([]);
  const interfaceVersions = [{ version: 'v4', endsOn: '2099-06-30' }, { version: 'v5' }];
  await (await portal.staff()).put('/console/countries/mt/requirements', {
    checks: ['ANSWERS'],
    interfaceVersions,
    questions: [],
  });
  expect(await names({ ending: 'true' })).toEqual(['Old Till']);
  expect(await supplier.get('/sandbox/ending-versions')).toEqual([
    { version: 'v4', endsOn: '2099-06-30', countryName: 'Malta' },
  ]);

  const reviewer = await malta();
  const path = `/console/suppliers/${supplier.id}/reminder`;
  const { message } = await reviewer.get(path, undefined, { country: 'mt' });
  expect(await reviewer.post(path, { country: 'mt', message })).toEqual({ recipients: 1 });
  expect((await portal.mail(supplier.email, /A reminder/)).text).toContain('v4 ends on 30.06.2099');
  expect((await reviewer.call('POST', path, { body: { country: 'mt', message } })).status).toBe(409);
});

test('a service notice reaches every person, subscribed or not, and stays until it is acknowledged', async () => {
  const reviewer = await portal.staff(accounts.cy);
  const owner = await portal.supplier({ software: [product('cy')] });
  const viewer = await portal.colleague(owner, 'VIEWER');
  expect(await reviewer.get('/console/service-notices/audience', undefined, { country: 'cy' })).toEqual({
    suppliers: 2,
    recipients: 3,
  });
  const notice = { country: 'cy', title: 'v4 is ending', content: 'Move to **v5**.' };
  expect((await reviewer.call('POST', '/console/service-notices', { body: { ...notice, country: 'mt' } })).status).toBe(
    404,
  );
  const { id, isRepeat } = await reviewer.post('/console/service-notices', notice);
  expect(isRepeat).toBe(false);
  expect(await reviewer.post('/console/service-notices', notice)).toMatchObject({ id, isRepeat: true });
  const path = `/console/service-notices/${id}`;
  await eventually(async () => (await reviewer.get(path)).mails.mailed === 3, 'the mails');
  expect((await portal.mail(viewer.email, /Service notice for Cyprus: v4/)).html).toContain('>v5</');

  const open = async (person) => (await person.get('/user/notices', undefined, { open: 'true' })).totalDocs;
  const other = await portal.signIn(busy);
  expect([await open(viewer), await open(other), await open(await portal.signIn(idle))]).toEqual([1, 1, 0]);
  await owner.post(`/user/notices/${id}/acknowledge`);
  expect([await open(viewer), await open(other)]).toEqual([0, 1]);
  expect((await reviewer.get(`${path}/suppliers`, undefined, { acknowledged: 'true' })).docs).toMatchObject([
    { supplierId: owner.id, acknowledgedBy: 'Ada Sample' },
  ]);
  expect((await (await malta()).get('/console/service-notices')).docs).toEqual([]);
  await reviewer.post(`${path}/withdraw`);
  expect(await open(other)).toBe(0);
});

test('a reviewer publishes for its own countries alone, and only they see it', async () => {
  const [reviewer, neighbour, admin] = [await malta(), await portal.staff(accounts.cy), await portal.staff()];
  const [inMalta, inBelgium] = [await portal.signIn(idle), await portal.supplier()];
  const news = { kind: 'NEWS', title: 'Maltese news', content: 'Text.', isPublished: true };
  const publish = async (changes) =>
    (await reviewer.call('POST', '/console/articles', { body: { ...news, ...changes } })).status;
  expect([
    await publish({}),
    await publish({ countries: ['mt', 'cy'] }),
    await publish({ kind: 'FAQ', category: 'A', countries: ['mt'] }),
  ]).toEqual([400, 400, 403]);
  expect(await publish({ countries: ['mt'] })).toBe(201);
  expect((await reviewer.get('/console/articles', { kind: 'NEWS' })).docs).toMatchObject([{ title: 'Maltese news' }]);
  expect((await neighbour.get('/console/articles', { kind: 'NEWS' })).docs).toEqual([]);

  const details = {
    docTitle: 'Gwida Maltija',
    docType: 'MANUAL',
    docCategory: 'NMVS',
    relatedRelease: 'current_release',
  };
  const { id } = await reviewer.post('/console/documents', formOf({ ...details, countries: 'MT' }, PDF));
  // A program that knows nothing of countries must not make the document public.
  await admin.put(`/console/documents/${id}`, formOf(details));
  const finds = async (supplier) => [
    (await supplier.get('/sws-docs')).some((document) => document.id === id),
    (await supplier.get('/sws-docs/search', undefined, { search: 'gwida' })).totalDocs,
    (await supplier.call('GET', `/sws-docs/files/${id}`)).status,
  ];
  expect([await finds(inMalta), await finds(inBelgium)]).toEqual([
    [true, 1, 200],
    [false, 0, 404],
  ]);

  await admin.put(`/console/documents/${id}`, formOf({ ...details, countries: ['mt', 'cy'] }));
  const shared = await reviewer.get('/console/documents');
  expect(shared.find((document) => document.id === id)).toMatchObject({ editable: false, countries: ['mt'] });
  expect(await reviewer.get(`/console/documents/${id}/file`)).toEqual(PDF);
  expect((await reviewer.call('DELETE', `/console/documents/${id}`)).status).toBe(404);
  await admin.delete(`/console/documents/${id}`);
  expect(await finds(inMalta)).toEqual([false, 0, 404]);
});

test('a built-in document that was replaced gets its own file and text back with a reset', async () => {
  const [admin, supplier] = [await portal.staff(), await portal.signIn(idle)];
  const original = (await admin.get('/console/documents')).find(({ docTitle }) => docTitle === 'Getting started');
  const path = `/console/documents/${original.id}`;
  const details = { docTitle: 'Wrong', docType: 'MANUAL', docCategory: 'NMVS', relatedRelease: 'current_release' };
  await admin.put(path, formOf({ ...details, countries: 'cy' }, PDF));
  await admin.delete(path);
  const search = () => supplier.get('/sws-docs/search', undefined, { search: 'getting started ping' });
  await eventually(async () => (await search()).docs[0]?.title === 'Getting started', 'the original');
  expect(await admin.get(`${path}/file`)).not.toEqual(PDF);
  expect((await admin.call('DELETE', path)).status).toBe(409);
  expect((await admin.get('/console/audit', { limit: 5 })).docs.map(({ action }) => action)).toContain(
    'document.reset',
  );
});
