// Two suppliers do exactly the same. The secret packs of one are as issued, and those of the other are all made good.
// If a route tells anything of a secret pack, even by a total or by the presence of a field, their answers differ.
import { isDeepStrictEqual } from 'node:util';
import { sql } from 'drizzle-orm';
import { beforeAll, expect, test } from 'vitest';
import { ALL_ROUTES } from '../../../src/contract/all-routes.ts';
import { PDF, startBaseline } from '../../support/baseline.ts';
import { answersPacks, verifyAnswers } from '../../support/checks.ts';
import { formOf } from '../../support/forms.ts';
import { contactForm, eventually, PASSWORD, product } from '../../support/portal-client.ts';
import { screenshotForm } from '../../support/screenshots.ts';
import { tellingParts } from '../../support/telling-parts.ts';
import { useSharedPortal } from '../../support/test-portal.ts';

const portal = useSharedPortal();
const nameOf = ({ method, path }) => `${method} ${path}`;
const swapCase = (text) =>
  text.replace(/[a-z]/gi, (letter) => (letter < 'a' ? letter.toLowerCase() : letter.toUpperCase()));

async function makeSecretPacksGood({ id }) {
  await portal.rows(sql`update packs set scenario = 'ACTIVE', held_batch_id = batch_id, decommissioning = null, fault = null
    where account_id = ${id} and secret`);
  await portal.rows(sql`delete from batches where account_id = ${id} and secret`);
  await portal.rows(sql`insert into batches (account_id, set_id, product_code, batch_id, expiry_date, recalled, withdrawn, intermarket, secret)
    select account_id, set_id, product_code, batch_id, expiry_date, false, false, false, true from packs where account_id = ${id} and secret`);
}

function sandboxIsIdle({ id }) {
  const waiting = sql`select from bulks where account_id = ${id} and processed < total
    union all select from diagnosis_queue where account_id = ${id}`;
  return eventually(async () => (await portal.rows(waiting)).length === 0, 'bulks and diagnoses');
}

/** Every kind of call whose answer or diagnosis could depend on the state of a secret pack. */
async function sendEveryKindOfCall(supplier, run, packs, standardPack) {
  const { soap } = supplier;
  for (const pack of packs) {
    await soap.send('G110', { ...pack, batchId: swapCase(pack.batchId) });
    await soap.send('G110', { ...pack, serialNumber: swapCase(pack.serialNumber) });
    await soap.send('G110', pack, { clientLoginId: 'WRONG' });
    // With the pack's own date, the diagnosis would depend on how near two random dates are.
    const { serialNumber, expiryDate } = standardPack;
    await soap.send('G115', [{ ...pack, serialNumber, expiryDate }]);
    for (let repeat = 0; repeat < 3; repeat += 1) await soap.send('G120', pack);
  }
  await supplier.put('/sandbox/conditions', { fault: 'ANSWER', returnCode: 'NMVS_SUCCESS', calls: packs.length });
  for (const pack of packs) await soap.send('G110', pack);
  for (const pack of packs) await soap.send('G101', [pack]);
  // A test case cites this bulk, so it is in the evidence.
  const items = [...run.step('G195', 'T1').packs, ...packs.map((pack) => ({ ...pack, operation: 'G120' }))];
  const bulk = await soap.send('G195', items);
  await sandboxIsIdle(supplier);
  return [bulk.trxId, (await soap.send('G196', bulk.trxId)).trxId];
}

/** A supplier with unreported packs in a certified run, in a practice run, and among replaced and discarded packs. */
async function setUpSupplier(prepare) {
  const supplier = await portal.connectedSupplier({ software: [product('be'), product('pt')] });
  const set = await supplier.createSet();
  const [run, discarded] = [await startBaseline(supplier), await startBaseline(supplier)];
  const practice = await startBaseline(supplier, { practice: true, checks: ['ANSWERS'] });
  const abandoned = [...(await answersPacks(supplier, run.id)), ...(await answersPacks(supplier, discarded.id))];
  await supplier.post('/baseline/package/renew-case', { packageId: run.id, testCase: 'ANSWERS' });
  await prepare(supplier);
  for (const pack of abandoned) await supplier.soap.send('G110', pack);
  await supplier.delete(`/baseline/status/${discarded.statusId}`);
  await verifyAnswers(supplier, practice.id);

  const packs = await answersPacks(supplier, run.id);
  const reports = await verifyAnswers(supplier, run.id);
  const verified = (await supplier.log({ limit: packs.length })).map(({ nmvsTrxId }) => nmvsTrxId);
  const bulkIds = await sendEveryKindOfCall(supplier, run, packs, set.active[0]);
  const screenshot = (await run.addScreenshot('ANSWERS', 'A1')).body;
  const [submission] = (await run.upload()).body.submissions;
  const decision = { status: 'CERTIFIED', message: 'By exception.' };
  await (await portal.staff()).post(`/console/baselines/${run.statusId}/decision`, decision);
  const { certificateId } = await run.status();
  const trxIds = [...verified, ...bulkIds];
  return { supplier, set, run, practice, packs, abandoned, reports, trxIds, screenshot, submission, certificateId };
}

const FILTERS = [
  ...[1, 2, 3].map((page) => ({ limit: 100, page })),
  ...['SUCCESS', 'ALERT', 'REFUSED', 'HIDDEN'].map((outcome) => ({ outcome, limit: 1 })),
  ...['NMVS_SUCCESS', 'NMVS_NC_PC_02'].map((returnCode) => ({ returnCode, limit: 1 })),
  ...['CASE_INVERTED', 'REPEATED_REQUEST', 'VALUE_DIFFERS'].map((cause) => ({ cause, limit: 1 })),
  { outcome: 'ALERT', operation: 'G110', from: '2020-01-01T00:00:00Z', limit: 1 },
];
const inEachFormat = (id) => ['json', 'csv', 'xlsx', 'pdf'].map((format) => ({ id, query: { format } }));

/** Requests that change nothing. A route without required input needs no line here. */
function readingRequests(twin) {
  const { supplier, set, run, practice, packs, abandoned, trxIds, screenshot, submission, certificateId } = twin;
  const searches = packs.map(({ serialNumber }) => ({ search: serialNumber, outcome: 'SUCCESS', bodies: false }));
  const filters = [...FILTERS, { outcome: 'SUCCESS', userId: supplier.soap.settings.userId, limit: 1 }];
  const ofRuns = [run, practice].map(({ id }) => ({ q: { packageId: id } }));
  const ofPacks = [...packs, ...abandoned.slice(0, 12)].map(({ serialNumber }) => ({ q: { serial: serialNumber } }));
  return {
    'GET /sandbox/transactions': [...filters, ...searches].map((q) => ({ q })),
    'GET /sandbox/transactions/:id': trxIds.map((id) => ({ id })),
    'GET /sandbox/transactions/:id/items': trxIds.flatMap((id) => [{ id }, { id, q: { failedOnly: true } }]),
    'GET /sandbox/log.csv': [{}],
    'GET /sandbox/pack': ofPacks,
    'GET /sandbox/pack-history': ofPacks,
    'GET /std-test-package/summary': ofRuns,
    'GET /std-test-package/result': [{ q: { packageId: set.id } }, { q: { packageId: run.id }, refused: true }],
    'GET /std-test-package/packs': [
      { q: { packageId: set.id, serial: packs[0].serialNumber } },
      { q: { packageId: run.id, scenario: 'RECALLED' }, refused: true },
    ],
    'GET /std-test-package/download/:id': [{ id: set.id }, { id: run.id, refused: true }],
    'GET /baseline/status/one': [{ q: { id: run.statusId } }],
    'GET /baseline/package/download/:id': inEachFormat(run.id),
    'GET /baseline/package/result': filters.map((q) => ({ q: { ...q, packageId: run.id } })),
    'GET /baseline/package/grading': [...ofRuns, { q: { packageId: run.id, current: true } }],
    'GET /baseline/package/:id/screenshots': [{ id: run.id }],
    'GET /baseline/screenshots/:id': [{ id: screenshot.id }],
    'GET /baseline/practice-runs/:id': [{ id: practice.id }],
    'GET /baseline/product': [{ query: { name: run.form.productName } }],
    'GET /baseline/status/:id/comments': [{ id: run.statusId }],
    'GET /user/registrations/:country/comments': [{ id: 'be' }],
    'GET /baseline/status/:id/warnings': [{ id: run.statusId }],
    'GET /baseline/submissions/:id/warnings': [{ id: submission.id }],
    'GET /baseline/submissions/:id/screenshots': [{ id: submission.id }],
    'GET /baseline/submissions/:id/archive': [{ id: submission.id, query: { acknowledged: 'true' } }],
    'GET /baseline/protocol/draft': [{ q: { id: run.statusId } }],
    'GET /baseline/submissions/:id/protocol': [{ id: submission.id, query: { acknowledged: 'true' } }],
    'GET /baseline/submissions/:id/evidence': [{ id: submission.id }],
    'GET /certificates/:id': [{ id: certificateId }],
    'GET /certificates/:id/pdf': [{ id: certificateId }],
    'GET /user/activity': [{ query: { limit: '100' } }],
    'GET /user/export': [{ query: { log: 'true' } }],
  };
}

/** Requests for texts that are the same for everyone. */
async function contentRequests({ supplier }) {
  const [document] = await supplier.get('/sws-docs');
  return {
    'GET /user/auth/token': [{ q: { selectedCountry: 'be' } }],
    'POST /faq/search': [{ body: { text: 'recalled' } }],
    'GET /faq/answers/:guid': [{ id: 'NMVS_SUCCESS' }],
    'GET /sws-docs/search': [{ query: { search: 'recalled' } }],
    'GET /sws-docs/files/:id': [{ id: document.id }],
    'POST /sws-docs/register-telemetry': [{ body: { docTitle: document.docTitle } }],
    'GET /sandbox/wsdl/:version': [{ id: 'v5' }],
    'GET /legal/:kind': [{ id: 'terms' }],
    'GET /pipeline-tools/:name': [{ id: 'nmvs-portal.mjs' }],
  };
}

/** These run in this order, before the reading requests. */
async function changingRequests({ supplier, set, run, practice, packs, reports, trxIds, certificateId }) {
  const [other, uploaded, spare] = [
    await startBaseline(supplier),
    await startBaseline(supplier),
    await startBaseline(supplier),
  ];
  const upload = new FormData();
  upload.append('statusId', uploaded.statusId);
  upload.append('file', new Blob([PDF]), 'protocol.pdf');
  for (const step of other.steps) {
    // Otherwise the two suppliers might ask for a result a different number of times.
    if (step.resultOf) await sandboxIsIdle(supplier);
    await other.send(step);
  }
  await verifyAnswers(supplier, other.id);
  await sandboxIsIdle(supplier);
  const screenshot = (await spare.addScreenshot('ANSWERS', 'A1')).body;
  const { userId } = await supplier.post('/sandbox/users', { name: 'Spare' });
  const apiToken = await supplier.post('/user/api-tokens', { name: 'Spare' });
  const newSet = { testCaseName: 'Another', productName: 'Till', productVersion: '99' };
  const withPassword = [{ body: { currentPassword: PASSWORD, userId } }];
  const request = await supplier.post('/user/contact/auth', contactForm({ nmvsTrxId: trxIds[0] }));
  await supplier.post(`/user/contact/requests/${request.id}/replies`, formOf({}, PDF));
  const fileId = (await supplier.get(`/user/contact/requests/${request.id}`)).replies[0].file.id;
  return {
    'POST /user/contact/auth': trxIds.slice(-4).map((nmvsTrxId) => ({ body: contactForm({ nmvsTrxId }) })),
    'POST /user/contact/requests/:id/replies': [{ id: request.id, body: formOf({ message: 'More.' }) }],
    'GET /user/contact/requests/:id': [{ id: request.id }],
    'GET /user/contact/requests/:id/files/:fileId': [{ id: request.id, fileId }],
    'POST /baseline/status/:id/comments': [
      { id: run.statusId, body: { text: 'Why?', testCase: 'ANSWERS', step: 'A1' } },
    ],
    'POST /user/registrations/:country/comments': [{ id: 'be', body: { text: 'Why?' } }],
    'POST /baseline/package/report': [
      { body: { packageId: run.id, reports: reports.slice(1) }, refused: true },
      {
        body: { packageId: practice.id, reports: packs.map(({ serialNumber }) => ({ serialNumber, shown: 'OK' })) },
        refused: true,
      },
    ],
    'POST /sandbox/send': packs.map((pack) => ({ body: { operation: 'G110', packs: [pack] }, refused: true })),
    'POST /sandbox/conditions/aged-packs': packs.map(({ serialNumber }) => ({ body: { serialNumber }, refused: true })),
    'POST /sandbox/conditions/recalls': packs.map(({ batchId }) => ({ body: { batchId }, refused: true })),
    'POST /baseline/package/start-credentials': [{ body: { packageId: spare.id, userId } }],
    'PUT /sandbox/conditions': [{ body: { fault: 'OUTAGE', calls: 1 } }],
    'PUT /sandbox/conditions/hub': [{ body: { returnCode: 'NMVS_TE_REQ_03' } }],
    'PUT /sandbox/conditions/slow-bulks': [{ body: { delayMs: 1000 } }],
    'PUT /sandbox/conditions/password': [{ body: { stage: 'LAST_DAYS' } }],
    'PUT /sandbox/conditions/certificate': [{ body: { stage: 'RENEWABLE' } }],
    'PUT /sandbox/conditions/terms': [{ body: { stage: 'WAITING' } }],
    'DELETE /sandbox/conditions': [{}],
    'POST /std-test-package/reset/:id': [{ id: set.id }, { id: run.id, refused: true }],
    'POST /std-test-package/create': [{ body: newSet }],
    'DELETE /std-test-package/:id': [{ id: run.id, refused: true }],
    'POST /baseline/package/create': [{ body: { ...newSet, endCustomers: ['PHARMACY'] } }],
    'POST /baseline/package/renew-case': [{ body: { packageId: practice.id, testCase: 'ANSWERS' } }],
    'GET /baseline/status/:id/reuse': [{ id: other.statusId, query: { country: 'pt' } }],
    'POST /baseline/status/reuse': [{ body: { statusId: other.statusId, country: 'pt' } }],
    'POST /baseline/protocol/create': [{ body: await other.protocol() }],
    'POST /baseline/status/upload': [{ body: upload }],
    'POST /baseline/package/:id/screenshots': [{ id: spare.id, body: screenshotForm('ANSWERS', 'A2') }],
    'DELETE /baseline/screenshots/:id': [{ id: screenshot.id }],
    'POST /baseline/practice-runs/:id/promote': [{ id: practice.id, refused: true }],
    'DELETE /baseline/status/:id': [{ id: spare.statusId }],
    'PUT /certificates/:id/listed': [{ id: certificateId, body: { listed: false } }],
    'POST /user/api-tokens': [{ body: { name: 'Another' } }],
    'DELETE /user/api-tokens/:id': [{ id: apiToken.id }],
    'POST /sandbox/users': [{ body: { name: 'Another' } }],
    'PUT /sandbox/users/:userId': [{ id: userId, body: { name: 'Renamed', role: 'ALL' } }],
    'POST /user/sandbox/unlock': withPassword,
    'POST /user/sandbox/new-password': withPassword,
    'POST /user/sandbox/new-tan': withPassword,
    'PUT /user/sandbox/role': [{ body: { role: 'ALL' } }],
    'DELETE /sandbox/users/:userId': [{ id: userId }],
    'PATCH /user/company': [{ body: { keyClients: 'Two chains' } }],
    'POST /user/register/check': [{ body: { companyName: 'Nobody' } }],
    'PUT /user/newsletter/subscribe': [{ body: { optIn: true } }],
    'POST /user/sign-ins/end-others': [{ body: { currentPassword: PASSWORD } }],
    'POST /user/auth/login': [{ body: { email: supplier.email, password: PASSWORD } }],
    'POST /user/auth/logout': [{ signsInAgain: true }],
  };
}

/** These forms are about accounts, and can name no set, pack or call. They are sent empty, so the account stays. */
const ACCOUNT_FORMS = [
  'POST /user/register',
  'GET /user/confirm',
  'POST /user/confirm/resend',
  'POST /user/country/register',
  'POST /user/password/forgot',
  'GET /user/password/verify-token',
  'POST /user/password/reset',
  'POST /user/password/change',
  'POST /user/email/change',
  'POST /user/email/confirm',
  'POST /user/newsletter/unsubscribe',
  'POST /user/contact/no_auth',
  'GET /user/contact/linked',
  'POST /user/contact/linked/replies',
  'GET /user/contact/linked/files/:id',
  'GET /user/registration-comments',
  'POST /user/registration-comments',
  'POST /user/notices/:id/acknowledge',
  'POST /user/sandbox/request-username',
  'POST /user/delete',
  'POST /user/me/delete',
  'POST /user/register/rejected',
  'POST /user/register/withdraw',
  'POST /user/auth/authenticator',
  'POST /user/auth/authenticator/confirm',
  'POST /user/second-factor/recovery-codes',
  'POST /user/second-factor/turn-off',
  'PUT /user/me/name',
  'POST /user/team/invitations',
  'POST /user/team/invitations/:id/resend',
  'DELETE /user/team/invitations/:id',
  'GET /user/team/invitation',
  'POST /user/team/accept',
  'PUT /user/team/members/:id',
  'DELETE /user/team/members/:id',
  'POST /user/team/members/:id/reset-second-factor',
  'PUT /user/team/second-factor',
  'POST /pki/certificate',
  'POST /console/auth/login',
  'POST /console/auth/authenticator',
  'POST /console/auth/authenticator/confirm',
  'POST /console/auth/password',
];

const SUPPLIER_ROUTES = ALL_ROUTES.filter(({ access }) => !['reviewer', 'admin', 'demo'].includes(access));

async function send({ supplier }, name, { id, fileId, refused = false, signsInAgain, ...request }) {
  const route = SUPPLIER_ROUTES.find((each) => nameOf(each) === name);
  const path = `${route.outsideApi ? '/..' : ''}${route.path.replace(/:\w+/, id).replace(':fileId', fileId)}`;
  const caller = signsInAgain ? await portal.signIn(supplier) : supplier;
  const { status, body, bytes } = await caller.call(route.method, path, request);
  expect(status >= 400, `${name} gave ${status}: ${status >= 400 && bytes}`).toBe(refused);
  return [status, await tellingParts(bytes, body ? 'json' : '')];
}

/** For each route, what its answers tell. */
async function walk(twin, requests) {
  const told = {};
  for (const [name, list] of Object.entries(requests)) {
    told[name] = [];
    for (const request of list) told[name].push(await send(twin, name, request));
  }
  return told;
}

async function expectTwinsToAgree(requestsOf) {
  const [asIssued, allGood] = await Promise.all(twins.map(async (twin) => walk(twin, await requestsOf(twin))));
  for (const name of Object.keys(asIssued)) expect(asIssued[name], name).toEqual(allGood[name]);
  return Object.keys(asIssued);
}

let twins;

beforeAll(async () => {
  twins = await Promise.all([setUpSupplier(() => undefined), setUpSupplier(makeSecretPacksGood)]);
});

test('no route that a supplier can call tells the state or an answer of an unreported pack', async () => {
  const [asIssued, allGood] = twins.map(({ reports }) => new Set(reports.map(({ shown }) => shown)));
  expect([asIssued.size, allGood]).toEqual([7, new Set(['OK', 'EXPIRED'])]);

  const changing = await expectTwinsToAgree(changingRequests);
  const forms = await expectTwinsToAgree(() =>
    Object.fromEntries(
      ACCOUNT_FORMS.map((name) => [
        name,
        [{ body: name.startsWith('POST') ? { sandbox: 0 } : undefined, refused: true }],
      ]),
    ),
  );
  const walked = [
    ...changing,
    ...forms,
    ...(await expectTwinsToAgree(contentRequests)),
    ...(await expectTwinsToAgree(readingRequests)),
  ];
  const others = SUPPLIER_ROUTES.filter((route) => !walked.includes(nameOf(route)));
  const needInput = others.filter(({ method, params }) => method !== 'GET' || params);
  expect(needInput.map(nameOf), 'Add these routes to the requests of this test').toEqual([]);
  await expectTwinsToAgree(() => Object.fromEntries(others.map((route) => [nameOf(route), [{}]])));
});

test('the log shows that each call arrived, and diagnoses a value that differs from the label', async () => {
  const [{ supplier, packs }] = twins;
  for (const { serialNumber } of packs) {
    const [wrongBatch, right] = (await supplier.log({ search: serialNumber, operation: 'G110' })).slice(-2);
    expect(right).toMatchObject({
      returnCode: 'HIDDEN',
      outcome: 'HIDDEN',
      inputData: expect.stringContaining(serialNumber),
    });
    expect([right.diagnosis, wrongBatch.diagnosis.cause]).toEqual([undefined, 'CASE_INVERTED']);
  }
});

test('after the report, the same requests tell the states, but not those of replaced or discarded packs', async () => {
  for (const { supplier, run, reports } of twins) {
    await supplier.post('/baseline/package/report', { packageId: run.id, reports });
    const jobs = sql`select from jobs where name = 'reveal-answers'`;
    await eventually(async () => (await portal.rows(jobs)).length === 0, 'the answers');
    const { grading } = await supplier.get('/baseline/package/grading', { packageId: run.id, current: true });
    expect(grading.checks[0]).toMatchObject({ check: 'ANSWERS', verdict: 'PASSED' });
  }
  const [asIssued, allGood] = await Promise.all(twins.map((twin) => walk(twin, readingRequests(twin))));
  expect(Object.keys(asIssued).filter((name) => !isDeepStrictEqual(asIssued[name], allGood[name]))).toEqual(
    expect.arrayContaining([
      'GET /sandbox/transactions',
      'GET /sandbox/transactions/:id',
      'GET /sandbox/transactions/:id/items',
      'GET /sandbox/log.csv',
      'GET /sandbox/pack',
      'GET /sandbox/pack-history',
      'GET /std-test-package/summary',
      'GET /baseline/package/result',
      'GET /baseline/package/grading',
      'GET /user/export',
    ]),
  );

  const [{ supplier, run, abandoned }] = twins;
  const pages = await Promise.all([1, 2, 3].map((page) => supplier.log({ page })));
  for (const outcome of ['SUCCESS', 'ALERT', 'REFUSED', 'HIDDEN']) {
    const { totalDocs } = await supplier.get('/sandbox/transactions', { outcome, limit: 1 });
    expect(totalDocs, outcome).toBe(pages.flat().filter((call) => call.outcome === outcome).length);
  }
  const stillHidden = pages.flat().filter(({ outputData }) => outputData.includes('response is hidden'));
  expect(stillHidden).toHaveLength(abandoned.length + 2 * 12);
  expect((await supplier.get('/baseline/package/result', { packageId: run.id, outcome: 'HIDDEN' })).totalDocs).toBe(12);
});
