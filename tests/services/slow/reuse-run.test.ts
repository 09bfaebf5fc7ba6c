import { join } from 'node:path';
import { sql } from 'drizzle-orm';
import { expect, onTestFinished, test } from 'vitest';
import { startBaseline } from '../../support/baseline.ts';
import { passAnswers, verifyAnswers } from '../../support/checks.ts';
import { runCommand } from '../../support/command-in-process.ts';
import { product } from '../../support/portal-client.ts';
import { descriptionOf, SAMPLES } from '../../support/sample-backups.ts';
import { soapClient } from '../../support/soap-client.ts';
import { freshStorage } from '../../support/storage.ts';
import { startTestPortal, useSharedPortal } from '../../support/test-portal.ts';

const shared = useSharedPortal();
const NOTHING = { checks: [], interfaceVersions: [], questions: [] };

async function inCountry(portal, supplier, selectedCountry) {
  return { ...portal.as((await supplier.get('/user/auth/token', { selectedCountry })).token), soap: supplier.soap };
}

/** What a supplier sees of a baseline, and what its submission proves. */
async function viewOf(supplier, id) {
  const { grading, unmet, requirements, submissions, baselineTestPackage } = await supplier.get(
    '/baseline/status/one',
    { id },
  );
  return {
    grading,
    unmet,
    requirements,
    run: await supplier.get('/baseline/package/grading', { packageId: baselineTestPackage.id }),
    evidence: await supplier.get(`/baseline/submissions/${submissions[0].id}/evidence`),
  };
}

test('a second country gets only what it lacks, and the certified baseline stays as it was', async () => {
  const admin = await shared.staff();
  const path = '/console/countries/si/requirements';
  const { requirements } = (await admin.get('/console/requirements')).find(({ code }) => code === 'si');
  onTestFinished(() => admin.put(path, requirements));
  await admin.put(path, { ...requirements, interfaceVersions: [{ version: 'v5' }] });
  const supplier = await shared.connectedSupplier({ software: ['be', 'si'].map(product) });
  const slovene = await inCountry(shared, supplier, 'si');
  const run = await startBaseline(supplier);
  const preview = () => supplier.call('GET', `/baseline/status/${run.statusId}/reuse`, { query: { country: 'SI' } });
  expect((await preview()).status).toBe(409);
  for (const step of run.steps) await run.send(step, { version: step.testCase === 'G120' ? 'v4' : 'v5' });
  await run.upload();
  await admin.post(`/console/baselines/${run.statusId}/decision`, { status: 'CERTIFIED', message: 'By exception.' });
  const before = await viewOf(supplier, run.statusId);

  const unmet = { ...NOTHING, checks: ['ANSWERS'], interfaceVersions: [{ version: 'v4', usedBy: ['G120'] }] };
  expect((await preview()).body.unmet).toEqual(unmet);
  expect(await slovene.get('/baseline/status/4user')).toEqual([]);
  const reused = await supplier.post('/baseline/status/reuse', { statusId: run.statusId, country: 'si' });
  expect(reused.unmet).toEqual(unmet);

  const renew = (who, testCase) =>
    who.call('POST', '/baseline/package/renew-case', { body: { packageId: run.id, testCase } });
  expect((await renew(supplier, 'G120')).body.message).toMatch(/is certified.*for Slovenia, switch to that country/);
  expect((await renew(slovene, 'G110')).body.message).toContain('G110 has passed, and Belgium shares this run');
  expect((await renew(slovene, 'G120')).status).toBe(200);
  const careless = (await verifyAnswers(slovene, run.id)).map(({ serialNumber }) => ({ serialNumber, shown: 'OK' }));
  await slovene.post('/baseline/package/report', { packageId: run.id, reports: careless });
  expect(await viewOf(supplier, run.statusId)).toEqual(before);
  const { grading } = await supplier.get('/baseline/package/grading', { packageId: run.id, current: true });
  expect(grading.verdict).toBe('INCOMPLETE');

  await renew(slovene, 'ANSWERS');
  await passAnswers(slovene, run);
  await run.play((await run.download()).steps.filter(({ testCase }) => testCase === 'G120'));
  expect(await slovene.get('/baseline/status/one', { id: reused.id })).toMatchObject({
    unmet: NOTHING,
    grading: { verdict: 'PASSED' },
  });
  await slovene.delete(`/baseline/status/${reused.id}`);
  expect(await viewOf(supplier, run.statusId)).toEqual(before);
});

test('a country cannot undo the passes of another that has not submitted yet', async () => {
  const supplier = await shared.connectedSupplier({ software: ['be', 'fr'].map(product) });
  const run = await startBaseline(supplier);
  await run.play();
  await passAnswers(supplier, run);
  await supplier.post('/baseline/status/reuse', { statusId: run.statusId, country: 'fr' });
  const renew = (testCase) =>
    supplier.call('POST', '/baseline/package/renew-case', { body: { packageId: run.id, testCase } });
  expect((await renew('ANSWERS')).body.message).toContain('ANSWERS has passed, and France shares this run');
  expect((await renew('LABELS')).status).toBe(200);

  const { id } = (await run.addScreenshot('G110', 'T1')).body;
  await startBaseline(supplier, run.form);
  expect(await supplier.get(`/baseline/package/${run.id}/screenshots`)).toMatchObject([{ id }]);
});

test('a submitted baseline that shares its run with no other country still gives the current verdicts', async () => {
  const supplier = await shared.connectedSupplier();
  const run = await startBaseline(supplier);
  await run.upload();
  await passAnswers(supplier, run);
  expect((await run.grading()).checks[0]).toMatchObject({ check: 'ANSWERS', verdict: 'PASSED' });
  expect((await run.status()).unmet.checks).toEqual(['ANSWERS']);
});

test('a run from before the checks gets them for a second country, and not for its own', async () => {
  const sample = 'format-1.backup';
  const { secretKey, takenAt, facts } = descriptionOf(sample);
  const storage = { ...(await freshStorage({ empty: true })), SECRET_KEY: secretKey };
  expect(await runCommand(['restore', join(SAMPLES, sample)], storage)).toMatchObject({ code: 0 });
  const portal = await startTestPortal(storage, 'demo', Date.parse(takenAt));
  onTestFinished(portal.stop);
  await portal.rows(sql`insert into registrations select (jsonb_populate_record(accepted,
    jsonb_build_object('id', gen_random_uuid(), 'country', 'fr'))).* from registrations accepted
    where (supplier_id, country) = (select supplier_id, country from baselines where id = ${facts.statusId})`);
  const soap = soapClient({ ...facts.soap, url: portal.demo.sandbox.url });
  const supplier = { ...(await portal.overHttp.signIn(facts.signIn)), soap };
  const before = await viewOf(supplier, facts.statusId);
  expect(before).toMatchObject({ requirements: null, unmet: NOTHING, run: { grading: { checks: [] } } });

  const reused = await supplier.post('/baseline/status/reuse', { statusId: facts.statusId, country: 'fr' });
  expect(reused).toMatchObject({ grading: { verdict: 'PASSED' }, unmet: { ...NOTHING, checks: ['ANSWERS'] } });
  const french = await inCountry(portal, supplier, 'fr');
  await passAnswers(french, reused.baselineTestPackage);
  expect((await french.get('/baseline/status/one', { id: reused.id })).unmet).toEqual(NOTHING);
  // The run's verdicts now come from the submission, whose release worded them differently.
  const run = { ...before.run, grading: before.grading };
  expect(await viewOf(supplier, facts.statusId)).toEqual({ ...before, run });
});
