import { expect, test } from 'vitest';
import { PDF, startBaseline } from '../../support/baseline.ts';
import { seedStaff } from '../../support/factories.ts';
import { product } from '../../support/portal-client.ts';
import { DAY, useOwnPortal } from '../../support/test-portal.ts';

const portal = useOwnPortal();

const DEFAULTS = { checks: ['ANSWERS'], interfaceVersions: [{ version: 'v4' }, { version: 'v5' }], questions: [] };
const HOSTING = { text: 'Where is the software hosted?', required: true };
const dayIn = (days) => new Date(Date.now() + days * DAY).toISOString().slice(0, 10);

const save = (who, code, changes) =>
  who.call('PUT', `/console/countries/${code}/requirements`, { body: { ...DEFAULTS, ...changes } });
const read = async (who, code) => (await who.get('/console/requirements')).find((country) => country.code === code);

test('only administrators, and reviewers with the right for that country, edit its requirements', async () => {
  const admin = await portal.staff();
  const account = await seedStaff(portal.platform, { countries: ['cy', 'ee'] });
  const reviewer = await portal.staff(account);
  const edit = (changes) =>
    admin.call('PUT', `/console/staff/${account.id}`, {
      body: { email: account.email, name: 'Sam', role: 'REVIEWER', countries: ['cy', 'ee'], ...changes },
    });
  const statuses = () => Promise.all(['cy', 'ee', 'fr'].map(async (code) => (await save(reviewer, code)).status));
  expect(await reviewer.get('/console/requirements')).toMatchObject([
    { code: 'cy', mayEdit: false, requirements: DEFAULTS },
    { code: 'ee', mayEdit: false },
  ]);
  expect(await statuses()).toEqual([403, 403, 404]);

  expect((await edit({ editsRequirementsOf: ['fr'] })).body.fields.editsRequirementsOf).toContain('not of fr');
  await edit({ editsRequirementsOf: ['CY'] });
  await edit({ name: 'A change that does not name the right' });
  expect(await statuses()).toEqual([200, 403, 404]);
  await edit({ countries: ['ee'] });
  await edit();
  expect(await statuses()).toEqual([403, 403, 404]);
  expect((await save(admin, 'zz')).status).toBe(404);
});

test('a save takes typed input, is audited in words, and survives the country’s other settings', async () => {
  const admin = await portal.staff();
  const { revision } = await read(admin, 'hu');
  const settings = (await admin.get('/console/countries')).find(({ code }) => code === 'hu');
  const typed = {
    checks: [' labels', 'ANSWERS'],
    interfaceVersions: [
      { version: 'V5', endsOn: '' },
      { version: 'v4', endsOn: ' 1/3/2099' },
    ],
    revision,
  };
  expect((await save(admin, 'hu', typed)).status).toBe(200);
  expect((await save(admin, 'hu', { revision })).body).toMatchObject({ statusCode: 409, reason: 'changed_meanwhile' });
  await admin.put('/console/countries/hu', settings);
  expect((await read(admin, 'hu')).requirements).toEqual({
    checks: ['ANSWERS', 'LABELS'],
    interfaceVersions: [{ version: 'v4', endsOn: '2099-03-01' }, { version: 'v5' }],
    questions: [],
  });
  const [entry] = (await admin.get('/console/audit', { action: 'country.requirements-saved', search: 'Hungary' })).docs;
  expect(entry.details).toEqual({
    country: 'hu',
    checks: 'ANSWERS, LABELS (before: ANSWERS)',
    versions: 'v4 until 01.03.2099, v5 (before: v4, v5)',
  });
});

test('invalid requirements are refused at their field, and an end of all versions needs a confirmation', async () => {
  const admin = await portal.staff();
  const until = (endsOn) => ({ interfaceVersions: [{ version: 'v5', endsOn }] });
  for (const [field, changes] of [
    ['interfaceVersions', { interfaceVersions: [] }],
    ['interfaceVersions', { interfaceVersions: [{ version: 'v5' }, { version: 'V5' }] }],
    ['interfaceVersions', { ...until(dayIn(-1)), allVersionsMayEnd: true }],
    ['interfaceVersions.0.endsOn', until('31.02.2099')],
    ['allVersionsMayEnd', until(dayIn(9))],
    ['questions.1.text', { questions: [HOSTING, { ...HOSTING, text: ` ${HOSTING.text.toUpperCase()}` }] }],
    ['questions', { questions: Array.from({ length: 21 }, (_, index) => ({ ...HOSTING, text: `${index}?` })) }],
  ])
    expect(Object.keys((await save(admin, 'it', changes)).body.fields)).toEqual([field]);
  expect((await read(admin, 'it')).requirements).toEqual(DEFAULTS);
  expect((await save(admin, 'it', { ...until(dayIn(9)), allVersionsMayEnd: true })).status).toBe(200);
});

test('a baseline keeps the requirements that it started under, and a new set takes those of today', async () => {
  const supplier = await portal.connectedSupplier({ software: [product('lu')] });
  const run = await startBaseline(supplier);
  await save(await portal.staff(), 'lu', { checks: ['LABELS'], questions: [HOSTING] });
  expect((await supplier.get('/baseline/requirements')).checks).toEqual(['LABELS']);
  expect(await run.status()).toMatchObject({ requirements: DEFAULTS, unmet: { checks: ['ANSWERS'], questions: [] } });
  await startBaseline(supplier, run.form);
  const { unmet, grading } = await run.status();
  expect(unmet).toMatchObject({ checks: ['LABELS'], questions: [HOSTING] });
  expect(grading.checks.filter(({ required }) => required)).toMatchObject([{ check: 'LABELS' }]);
});

test('a version’s end date counts on the day of the submission', async () => {
  const interfaceVersions = [{ version: 'v4', endsOn: dayIn(1) }, { version: 'v5' }];
  await save(await portal.staff(), 'mt', { interfaceVersions });
  const supplier = await portal.connectedSupplier({ software: [product('mt')] });
  const program = portal.as((await supplier.post('/user/api-tokens', { name: 'Outlasts a sign-in' })).token);
  const [early, late] = [await startBaseline(supplier), await startBaseline(supplier)];
  for (const run of [early, late]) await run.send(run.steps[0], { version: 'v4' });
  await early.upload();
  portal.advance(2 * DAY);
  expect((await program.get('/baseline/status/4user')).map(({ unmet }) => unmet.interfaceVersions)).toEqual([
    [{ version: 'v4', endedOn: interfaceVersions[0].endsOn, usedBy: ['G110'] }],
    [],
  ]);
});

test('both kinds of protocol must answer the required questions, which are stored with their text', async () => {
  const optional = { text: 'Anything else?', required: false };
  await save(await portal.staff(), 'nl', { questions: [HOSTING, optional] });
  const supplier = await portal.connectedSupplier({ software: [product('nl')] });
  const run = await startBaseline(supplier);
  await run.play();
  const protocol = await run.protocol();
  const [{ id }, second] = protocol.answers;
  const online = (answers) => supplier.call('POST', '/baseline/protocol/create', { body: { ...protocol, answers } });
  function upload(answers) {
    const body = new FormData();
    body.append('statusId', run.statusId);
    body.append('file', new Blob([PDF]), 'protocol.pdf');
    if (answers) body.append('answers', typeof answers === 'string' ? answers : JSON.stringify(answers));
    return supplier.call('POST', '/baseline/status/upload', { body });
  }
  expect((await upload('In Utrecht')).body.fields.answers).toContain('must be JSON');
  for (const [part, send] of Object.entries({ protocol: online, upload })) {
    for (const blank of [undefined, [{ id, answer: ' ' }]])
      expect((await send(blank)).body.fields.answers).toContain(HOSTING.text);
    const answer = { id, question: 'Another text', answer: ' In Utrecht ' };
    expect(Object.keys((await send([answer, answer, { id: 'unknown' }])).body.fields)).toEqual([
      'answers.1.id',
      'answers.2.id',
    ]);
    const { submissions, unmet } = (await send([answer])).body;
    expect(unmet.questions).toEqual([]);
    expect((await supplier.get(`/baseline/submissions/${submissions[0].id}/evidence`))[part].answers).toEqual([
      { id, question: HOSTING.text, answer: 'In Utrecht' },
      { id: second.id, question: optional.text },
    ]);
  }
});
