import { createHash } from 'node:crypto';
import { sql } from 'drizzle-orm';
import { unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { QUOTAS } from '../../../src/domain/retention.ts';
import { sweepScreenshots } from '../../../src/server/features/baseline/remove-screenshots.ts';
import { PDF, startBaseline } from '../../support/baseline.ts';
import { PNG, pngWith } from '../../support/screenshots.ts';
import { useOwnPortal } from '../../support/test-portal.ts';

const portal = useOwnPortal({ RATE_LIMITS: 'on' });
const JPEG = Buffer.from('ffd8ffe000104a46494600010100000100010000ffd9', 'hex');
const FIVE_MB = 5 * 1024 * 1024;
const digest = (bytes) => createHash('sha256').update(bytes).digest('hex');
const sweep = () => sweepScreenshots(portal.platform, new AbortController().signal);

async function newRun(changes = {}) {
  const supplier = await portal.connectedSupplier();
  const run = await startBaseline(supplier, changes);
  return {
    supplier,
    run,
    listed: async () => (await supplier.get(`/baseline/package/${run.id}/screenshots`)).map(({ id }) => id),
    async add(...form) {
      const { id } = (await run.addScreenshot(...form)).body;
      const [{ file_id: fileId }] = await portal.rows(sql`select file_id from screenshots where id = ${id}`);
      return { id, fileId };
    },
  };
}

const isStored = async ({ fileId }) =>
  (await portal.rows(sql`select 1 from file_parts where file_id = ${fileId}`)).length > 0;

test('a screenshot is judged by its content and size, and belongs to a step that exists', async () => {
  const { supplier, run, listed } = await newRun({ practice: true, checks: ['ANSWERS'] });
  const added = await run.addScreenshot(' g110 ', 't1', JPEG, '../page.html');
  expect(added).toMatchObject({
    status: 201,
    body: {
      ...{ testCase: 'G110', step: 'T1', type: 'image/jpeg', size: JPEG.length, sha256: digest(JPEG) },
      scanLabels: { 'Malware Scanning scan result': 'Not scanned' },
    },
  });
  expect(Buffer.from(await supplier.get(`/baseline/screenshots/${added.body.id}`))).toEqual(JPEG);
  const largest = Buffer.concat([PNG], FIVE_MB);
  const { body } = await run.addScreenshot('answers', 'A12', largest);
  expect(digest(await supplier.get(`/baseline/screenshots/${body.id}`))).toBe(digest(largest));

  for (const [form, fields] of [
    [['G110', 'T1', Buffer.concat([PNG], FIVE_MB + 1)], { file: 'The screenshot is larger than 5 MB.' }],
    [['G110', 'T1', Buffer.alloc(0)], { file: 'The file is empty.' }],
    [['G110', 'T1', PDF], { file: 'The content of this file is of type PDF. Allowed: PNG or JPEG.' }],
    [['G110', 'T1', Buffer.from('<svg/>')], { file: expect.stringContaining('not an image') }],
    [['LABELS', 'L1'], { testCase: 'Allowed: G110, G120, G130, G150, G195, ANSWERS.' }],
    [['G130', 'T4'], { step: 'Allowed for G130: T1, T2, T3.' }],
  ])
    expect((await run.addScreenshot(...form)).body).toMatchObject({ statusCode: 400, fields });
  expect((await listed()).sort()).toEqual([added.body.id, body.id].sort());
});

test('a step takes five screenshots, also if they come at once, and a repeated upload adds nothing', async () => {
  const { supplier, run, listed, add } = await newRun();
  const first = await add('G110', 'T1');
  const answers = await Promise.all([...'abcdef'].map((ending) => run.addScreenshot('G110', 'T1', pngWith(ending))));
  expect(answers.map(({ status }) => status).sort()).toEqual([201, 201, 201, 201, 409, 409]);
  expect(await add('G110', 'T1')).toEqual(first);
  await supplier.delete(`/baseline/screenshots/${first.id}`);
  expect([await isStored(first), (await listed()).length]).toEqual([false, 4]);
  expect((await run.addScreenshot('G110', 'T1', JPEG)).status).toBe(201);
});

test('new packs take the screenshots of their case or check with them, and a discarded run takes all', async () => {
  const { supplier, run, listed, add } = await newRun();
  const [ofCase, ofCheck, other] = [await add('G110', 'T1'), await add('ANSWERS', 'A1'), await add('G120', 'T1')];
  for (const testCase of ['G110', 'ANSWERS'])
    await supplier.post('/baseline/package/renew-case', { packageId: run.id, testCase });
  expect(await listed()).toEqual([other.id]);
  await sweep();
  expect(await Promise.all([ofCase, ofCheck, other].map(isStored))).toEqual([false, false, true]);

  await supplier.delete(`/baseline/status/${run.statusId}`);
  expect((await supplier.call('GET', `/baseline/screenshots/${other.id}`)).status).toBe(404);
  await sweep();
  expect(await isStored(other)).toBe(false);
});

test('a replaced run loses its screenshots, and takes no new ones', async () => {
  const { supplier, run, listed, add } = await newRun();
  const screenshot = await add('G110', 'T1');
  await startBaseline(supplier, run.form);
  expect(await listed()).toEqual([]);
  expect((await run.addScreenshot('G110', 'T2')).body.message).toContain('A newer run has replaced this one');
  await sweep();
  expect(await isStored(screenshot)).toBe(false);
});

test('a submission keeps its screenshots whatever the supplier does, and the reviewer sees no others', async () => {
  const { supplier, run, listed, add } = await newRun();
  const reviewer = await portal.staff('reviewer');
  const [removed, renewed] = [await add('G110', 'T1'), await add('ANSWERS', 'A1', JPEG)];
  const statusFor = async ({ id }) => (await reviewer.call('GET', `/console/screenshots/${id}`)).status;
  expect(await statusFor(removed)).toBe(404);
  const [submission] = (await run.upload()).body.submissions;
  await reviewer.post(`/console/baselines/${run.statusId}/decision`, {
    status: 'CERTIFICATION_DENIED',
    message: 'No.',
  });

  await supplier.delete(`/baseline/screenshots/${removed.id}`);
  await supplier.post('/baseline/package/renew-case', { packageId: run.id, testCase: 'ANSWERS' });
  const later = await add('G120', 'T1', pngWith('later'));
  await sweep();
  expect(await listed()).toEqual([later.id]);
  expect(await statusFor(later)).toBe(404);
  const frozen = await reviewer.get(`/console/submissions/${submission.id}/screenshots`);
  expect(frozen.map(({ id }) => id).sort()).toEqual([removed.id, renewed.id].sort());
  const evidence = await supplier.get(`/baseline/submissions/${submission.id}/evidence`);
  for (const { id, sha256 } of frozen) {
    expect(digest(await reviewer.get(`/console/screenshots/${id}`))).toBe(sha256);
    expect(evidence.screenshots).toContainEqual(expect.objectContaining({ sha256 }));
  }
});

test('a flagged screenshot downloads only after a warning, and is left out of the export', async () => {
  const { supplier, add } = await newRun();
  const { id } = await add('G110', 'T1');
  await portal.rows(
    sql`update screenshots set scan_labels = '{"Malware Scanning scan result":"Malicious: Test"}' where id = ${id}`,
  );
  const path = `/baseline/screenshots/${id}`;
  expect((await supplier.call('GET', path)).body).toMatchObject({
    statusCode: 409,
    message: expect.stringMatching(/^Warning/),
  });
  expect(Buffer.from(await supplier.get(path, undefined, { acknowledged: 'true' }))).toEqual(PNG);
  const archive = unzipSync(await supplier.get('/user/export'));
  expect(Object.keys(archive).filter((name) => name.startsWith('screenshots'))).toEqual(['screenshots.jsonl']);
  expect(JSON.parse(Buffer.from(archive['screenshots.jsonl']).toString())).toMatchObject({ id, file: null });
});

test('screenshots and protocols share the quota for uploads', async () => {
  const { supplier, run, add } = await newRun();
  const { id } = await add('G110', 'T1');
  await portal.rows(sql`update screenshots set size = ${QUOTAS.uploadBytes - 10} where id = ${id}`);
  const refusal = { statusCode: 409, message: expect.stringContaining('limit of 2 GiB') };
  expect((await run.addScreenshot('G110', 'T2')).body).toMatchObject(refusal);
  expect((await run.upload()).body).toMatchObject(refusal);
  await supplier.delete(`/baseline/screenshots/${id}`);
  expect((await run.addScreenshot('G110', 'T2')).status).toBe(201);
});
