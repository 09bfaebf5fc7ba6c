import { eq } from 'drizzle-orm';
import { beforeAll, expect, test, vi } from 'vitest';
import { removeCalls } from '../../src/server/sandbox/retention/remove-calls.ts';
import { calls } from '../../src/server/sandbox/tables.ts';
import { startBaseline } from '../support/baseline.ts';
import { HOUR, useSharedPortal } from '../support/test-portal.ts';

const portal = useSharedPortal();
const EVERYONE = { practice: true, endCustomers: ['PHARMACY', 'WHOLESALER'] };
let supplier;

beforeAll(async () => {
  supplier = await portal.connectedSupplier();
});

const verdicts = ({ cases }) => cases.flatMap(({ testCase, steps }) => steps.map((step) => ({ ...step, testCase })));

test('all 17 cases pass, in any order of cases, each step citing its own call', async () => {
  const run = await startBaseline(supplier, EVERYONE);
  const operations = (testCase) =>
    run.steps
      .filter((step) => step.testCase === testCase)
      .map(({ operation }) => operation)
      .join(' ');
  expect(['G160', 'G180', 'G175', 'G135', 'G195'].map(operations)).toEqual([
    'G160 G161 G160 G161',
    'G180 G110 G180',
    'G175 G188 G177 G188',
    'G135 G188',
    'G195 G196',
  ]);
  expect(new Set(verdicts(await run.grading()).map(({ verdict }) => verdict))).toEqual(new Set(['NOT_RUN']));
  const sent = new Map();
  for (const step of run.steps.toSorted((a, b) => b.testCase.localeCompare(a.testCase)))
    sent.set(step, (await run.send(step)).trxId);
  const grading = await run.grading();
  expect(grading.verdict).toBe('PASSED');
  expect(verdicts(grading).map(({ nmvsTrxId }) => nmvsTrxId)).toEqual(run.steps.map((step) => sent.get(step)));
  expect(run.steps).toHaveLength(63);
});

test('a wrong call fails its step and is cited, also when it was refused as invalid XML, and a spare pack can pass', async () => {
  const run = await startBaseline(supplier, { practice: true });
  const [dispense, dayZero] = [run.step('G120', 'T1'), run.step('G110', 'T2')];
  const mistake = await run.send(dispense, { operation: 'G130' });
  expect(await run.gradeOf(dispense)).toEqual({
    step: 'T1',
    verdict: 'FAILED',
    nmvsTrxId: mistake.trxId,
    attempt: 0,
    spare: 1,
    actual: 'G130: NMVS_SUCCESS, pack INACTIVE, DESTROYED',
  });
  await run.send(dispense, { packs: dispense.spares[0] });
  expect((await run.gradeOf(dispense)).verdict).toBe('PASSED');
  expect((await run.send(dayZero, { packs: [{ ...dayZero.packs[0], expiryDate: '202911' }] })).code).toBe('TE_XM_02');
  await expect.poll(async () => (await run.gradeOf(dayZero)).verdict).toBe('FAILED');
});

test('the packs of a bulk and its result reach grading, and asking for the result too early is not an attempt', async () => {
  const run = await startBaseline(supplier, EVERYONE);
  const [submit, result] = [run.step('G135', 'T1'), run.step('G135', 'T2')];
  await supplier.soap.send('G120', submit.packs[0]);
  await supplier.put('/sandbox/conditions/slow-bulks', { delayMs: HOUR });
  const early = await supplier.soap.send('G188', (await run.send(submit)).trxId);
  await supplier.delete('/sandbox/conditions');
  expect([early.code, (await run.gradeOf(result)).verdict]).toEqual(['FE_TX_02', 'NOT_RUN']);
  await run.send(result);
  expect(await run.gradeOf(result)).toMatchObject({
    verdict: 'FAILED',
    spare: 1,
    actual: expect.stringContaining('7 × NMVS_SUCCESS'),
  });
});

test('one case gets new packs, and the others keep their passes', async () => {
  const run = await startBaseline(supplier);
  await run.play();
  await supplier.post('/baseline/package/renew-case', { packageId: run.id, testCase: 'G130' });
  expect((await run.grading()).cases.map(({ verdict }) => verdict)).toEqual([
    'PASSED',
    'PASSED',
    'INCOMPLETE',
    'PASSED',
    'PASSED',
  ]);
  await run.play((await run.download()).steps.filter(({ testCase }) => testCase === 'G130'));
  expect((await run.status()).grading.verdict).toBe('PASSED');
});

test('grading reads each call once, in short statements, and notices when a call is deleted', async ({
  onTestFinished,
}) => {
  const run = await startBaseline(supplier, { practice: true });
  const [first, second] = [run.step('G110', 'T1'), run.step('G120', 'T1')];
  const items = [...Array(2300).fill(first.packs[0]), second.packs[0]].map((pack) => ({ ...pack, operation: 'G110' }));
  await supplier.soap.bulk('G195', items);
  await supplier.soap.sendEach('G112', Array(210).fill(first.packs[0]));

  const { db } = portal.platform;
  const execute = db.execute.bind(db);
  const results = [];
  const spy = vi
    .spyOn(db, 'execute')
    .mockImplementation(async (query) => results[results.push(await execute(query)) - 1]);
  onTestFinished(() => spy.mockRestore());
  async function rowsRead() {
    await run.grading();
    return results
      .splice(0)
      .map(({ rows }) => rows.filter((row) => 'serialNumber' in row).length)
      .filter(Boolean);
  }
  const pages = await rowsRead();
  expect(pages.reduce((sum, count) => sum + count)).toBe(items.length + 210);
  expect(Math.max(...pages)).toBeLessThanOrEqual(2200);
  expect(await rowsRead()).toEqual([]);
  expect(await run.gradeOf(second)).toMatchObject({ verdict: 'FAILED', actual: expect.stringContaining('G195') });

  const { trxId } = await run.send(first);
  expect(await rowsRead()).toEqual([1]);
  expect(await run.gradeOf(first)).toMatchObject({ verdict: 'PASSED', nmvsTrxId: trxId });
  const [{ accountId, number }] = await db.select().from(calls).where(eq(calls.nmvsTrxId, trxId));
  await removeCalls(portal.platform, accountId, [number], new AbortController().signal);
  expect((await run.gradeOf(first)).verdict).toBe('FAILED');
});
