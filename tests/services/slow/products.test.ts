import { sql } from 'drizzle-orm';
import { expect, test } from 'vitest';
import { findEvidenceSets } from '../../../src/server/features/baseline/evidence-sets.ts';
import { createLogSweep } from '../../../src/server/sandbox/retention/sweep-logs.ts';
import { PDF, startBaseline } from '../../support/baseline.ts';
import { passAnswers } from '../../support/checks.ts';
import { product } from '../../support/portal-client.ts';
import { DAY, useOwnPortal } from '../../support/test-portal.ts';

const portal = useOwnPortal();

/** A supplier in Belgium, and the same supplier with France as its active country. */
async function inTwoCountries() {
  const supplier = await portal.connectedSupplier({ software: ['be', 'fr'].map(product) });
  const { token } = await supplier.get('/user/auth/token', { selectedCountry: 'fr' });
  return [supplier, { ...portal.as(token), soap: supplier.soap }];
}

const asStaff = async (run, action, body) =>
  (await portal.staff()).post(`/console/baselines/${run.statusId}/${action}`, { message: 'A reason.', ...body });

async function requireIn(country, changes) {
  const admin = await portal.staff();
  const { requirements } = (await admin.get('/console/requirements')).find(({ code }) => code === country);
  await admin.put(`/console/countries/${country}/requirements`, { ...requirements, ...changes });
  return () => admin.put(`/console/countries/${country}/requirements`, requirements);
}

test('a product shows its versions, countries and certificates, and a reviewer sees only its own countries', async () => {
  const [supplier, inFrance] = await inTwoCountries();
  const productName = '../Caisse & <b>"50%"</b> #1? 💊';
  const first = await startBaseline(supplier, { productName, productVersion: '9' });
  await startBaseline(supplier, { productName, productVersion: '10' });
  const french = await startBaseline(inFrance, first.form);
  const frenchOnly = await startBaseline(inFrance, { productName: 'Other' });
  await startBaseline(await portal.connectedSupplier(), { productName, productVersion: 'foreign' });
  for (const run of [first, french]) {
    await run.upload();
    await asStaff(run, 'decision', { status: 'CERTIFIED' });
  }
  await asStaff(first, 'revoke');
  await first.upload();
  await asStaff(first, 'decision', { status: 'CERTIFIED' });

  const list = (query) => supplier.get('/baseline/products', undefined, query);
  expect(await list({ limit: 1 })).toMatchObject({
    totalDocs: 2,
    docs: [
      {
        name: productName,
        newestVersion: '10',
        versionCount: 2,
        countryNames: ['Belgium', 'France'],
        validCertificates: 2,
      },
    ],
  });
  expect((await list({ limit: 1, page: 2 })).docs).toMatchObject([{ name: 'Other', validCertificates: 0 }]);
  await expect(list({ page: 'x' })).rejects.toThrow('400');

  const outline = ({ versions }) =>
    versions.flatMap(({ version, baselines }) =>
      baselines.map(({ country, certificates }) =>
        [version, country, ...certificates.map(({ status }) => status)].join(' '),
      ),
    );
  const read = (name) => supplier.call('GET', '/baseline/product', { query: { name } });
  expect(outline((await read(productName)).body)).toEqual(['10 be', '9 be VALID REVOKED', '9 fr VALID']);
  expect((await read('Unknown')).status).toBe(404);
  const reviewer = await portal.staff('reviewer');
  const reviewed = ({ statusId }) => reviewer.call('GET', `/console/baselines/${statusId}/product`);
  expect(outline((await reviewed(first)).body)).toEqual(['10 be', '9 be VALID REVOKED']);
  expect([(await reviewed(french)).status, (await reviewed(frenchOnly)).status]).toEqual([404, 404]);
});

test('typed text carries over to the next version and country, and answers only to the same question', async ({
  onTestFinished,
}) => {
  const [shared, belgian] = ['Who gives support?', 'Which languages?'].map((text) => ({ text, required: false }));
  onTestFinished(await requireIn('be', { questions: [belgian, shared] }));
  onTestFinished(await requireIn('fr', { questions: [shared, { text: 'Which wholesalers?', required: false }] }));
  const [supplier, inFrance] = await inTwoCountries();
  const draftOf = (run) => supplier.get('/baseline/protocol/draft', { id: run.statusId });
  const answersIn = ({ answers }) => answers.map(({ answer }) => answer);

  const first = await startBaseline(supplier, { productVersion: '1' });
  await first.play(first.steps.slice(0, 1));
  const typed = await first.protocol();
  Object.assign(typed.testInfo, { interfaceVersion: 'v9', responsibleNmvo: 'Typed', productVersions: '1 and 1.1' });
  typed.contact.phone = '+32 2 555 99 99';
  typed.answers[0].answer = 'Dutch';
  typed.answers[1].answer = 'Our desk';
  for (const result of typed.results) Object.assign(result, { testedAt: '2026-01-05T12:30', result: 'pass' });
  Object.assign(typed.appendix[0], {
    hardware: 'A scanner',
    tester: 'Kim',
    incidentNumber: '7',
    serialNumbers: 'Typed',
  });
  await supplier.post('/baseline/protocol/create', typed);
  await portal.rows(sql`update suppliers set company_name = 'Renamed' where id = ${supplier.id}`);
  await portal.rows(sql`update users set last_name = 'Successor' where supplier_id = ${supplier.id}`);

  const french = await startBaseline(inFrance, { productVersion: '2' });
  const { protocol, untouched, carriedFrom } = await draftOf(french);
  expect(carriedFrom).toMatchObject([{ productVersion: '1', countryName: 'Belgium' }]);
  expect(protocol).toEqual({
    ...untouched,
    testInfo: { ...untouched.testInfo, plannedMarketIntroduction: 'March 2027' },
    contact: { ...untouched.contact, companyName: 'Renamed', role: 'Test lead', phone: '+32 2 555 99 99' },
    answers: [{ ...untouched.answers[0], answer: 'Our desk' }, untouched.answers[1]],
    appendix: untouched.appendix.with(0, { ...untouched.appendix[0], hardware: 'A scanner', tester: 'Kim' }),
  });
  expect(untouched.testInfo).toMatchObject({ productVersions: '2', responsibleNmvo: 'NMVO of France' });

  await inFrance.post('/baseline/protocol/create', {
    ...protocol,
    statusId: french.statusId,
    testInfo: { ...protocol.testInfo, interfaceVersion: 'v5', comments: 'From France' },
    results: typed.results,
  });
  const third = await draftOf(await startBaseline(supplier, { productVersion: '3' }));
  expect([third.protocol.testInfo.comments, ...answersIn(third.protocol)]).toEqual([
    'From France',
    'Dutch',
    'Our desk',
  ]);
  expect(third.carriedFrom.map(({ countryName }) => countryName)).toEqual(['France', 'Belgium']);
  expect((await draftOf(first)).protocol.testInfo).not.toHaveProperty('comments');
  expect((await draftOf(await startBaseline(supplier, { productName: 'Other' }))).carriedFrom).toEqual([]);

  const uploaded = await startBaseline(supplier, { productName: 'Uploaded' });
  await uploaded.upload(PDF, 'protocol.pdf', [{ id: untouched.answers[0].id, answer: 'A partner' }]);
  const abroad = await draftOf(await startBaseline(inFrance, { productName: 'Uploaded' }));
  expect(answersIn(abroad.protocol)).toEqual(['A partner', undefined]);
  expect(abroad.carriedFrom).toMatchObject([{ countryName: 'Belgium' }]);
});

const promote = (who, run, body) => who.call('POST', `/baseline/practice-runs/${run.id}/promote`, { body });

test('a pipeline makes its passed practice run the baseline, under the requirements of that day', async ({
  onTestFinished,
}) => {
  const [supplier, inFrance] = await inTwoCountries();
  const { token } = await supplier.post('/user/api-tokens', { name: 'A pipeline' });
  const pipeline = { ...portal.as(token), soap: supplier.soap };
  const byHand = await startBaseline(supplier, { practice: true });
  const run = await startBaseline(pipeline, { practice: true, checks: ['ANSWERS'] });
  expect((await promote(pipeline, run)).body.message).toContain('0 of 22 steps');
  await run.play();
  expect((await promote(pipeline, run)).body).toMatchObject({
    statusCode: 409,
    message: expect.stringContaining('ANSWERS'),
  });
  await passAnswers(pipeline, run);
  const listed = async () => (await pipeline.get('/baseline/practice-runs')).docs;
  expect(await listed()).toMatchObject([
    { id: run.id, verdict: 'PASSED', madeByToken: true, checks: [{ check: 'ANSWERS', verdict: 'PASSED' }] },
    { id: byHand.id, verdict: 'INCOMPLETE', madeByToken: false, checks: [], passedSteps: 0, totalSteps: 22 },
  ]);

  onTestFinished(await requireIn('be', { checks: ['ANSWERS', 'LABELS'] }));
  const [one, two] = await Promise.all([promote(pipeline, run), promote(pipeline, run)]);
  expect([one.status, two.status, two.body.id]).toEqual([201, 201, one.body.id]);
  expect(one.body).toMatchObject({ country: 'be', baselineTestPackage: { id: run.id }, unmet: { checks: ['LABELS'] } });
  expect(await run.grading()).toMatchObject({
    verdict: 'PASSED',
    checks: [
      { check: 'ANSWERS', required: true, verdict: 'PASSED', attempts: 1 },
      { check: 'LABELS', required: true, verdict: 'INCOMPLETE', attempts: 1 },
      { check: 'RECOVERY', required: false },
      { check: 'CREDENTIALS', required: false },
    ],
  });
  expect((await listed()).map(({ promotedAt }) => Boolean(promotedAt))).toEqual([true, false]);
  expect((await promote(inFrance, run)).status).toBe(409);

  const { protocol } = await pipeline.get('/baseline/protocol/draft', { id: one.body.id });
  protocol.testInfo.plannedMarketIntroduction = 'Soon';
  protocol.contact.role = 'Test lead';
  await pipeline.post('/baseline/protocol/create', { ...protocol, statusId: one.body.id });
  expect((await promote(pipeline, run, { replace: true })).body.certificationStatus).toBe('CERTIFICATION_REQUESTED');
});

test('a practice run replaces another run only when this is confirmed, and never one in review', async () => {
  const supplier = await portal.connectedSupplier();
  const present = await startBaseline(supplier, { testCaseName: 'By hand' });
  const run = await startBaseline(supplier, { ...present.form, practice: true });
  await run.play();
  expect((await promote(supplier, present)).status).toBe(404);
  expect((await promote(supplier, run)).body.fields.replace).toMatch(/“By hand”, with 0 of 22.*Checks: none passed/);
  await present.upload();
  expect((await promote(supplier, run, { replace: true })).body.message).toContain('is in review');
  expect((await run.grading()).checks).toEqual([]);
  await asStaff(present, 'decision', { status: 'CERTIFICATION_DENIED' });
  expect((await promote(supplier, run, { replace: true })).body).toMatchObject({
    id: present.statusId,
    certificationStatus: 'IN_PROGRESS',
    baselineTestPackage: { id: run.id },
  });

  const newer = await startBaseline(supplier, present.form);
  expect((await promote(supplier, run, { replace: true })).status).toBe(409);
  expect((await present.status()).baselineTestPackage.id).toBe(newer.id);
  expect(await supplier.get(`/baseline/practice-runs/${run.id}`)).toMatchObject({
    replaced: true,
    checks: [true, false, false, false].map((required) => ({ required })),
  });
});

test('the sweep keeps the calls of a run that became a baseline, and a run without its XML cannot become one', async () => {
  const supplier = await portal.connectedSupplier();
  const [kept, swept] = [
    await startBaseline(supplier, { practice: true }),
    await startBaseline(supplier, { practice: true }),
  ];
  for (const run of [kept, swept]) await run.play();
  await promote(supplier, kept);
  const later = () => new Date(Date.now() + 31 * DAY);
  await createLogSweep({ ...portal.platform, clock: later }, findEvidenceSets)(new AbortController().signal);
  const { docs } = await supplier.get('/baseline/package/result', { packageId: kept.id, sandbox: '1' });
  expect(docs[0].inputData).toContain('Request');
  expect((await promote(supplier, swept)).body.message).toContain('no longer kept');
});
