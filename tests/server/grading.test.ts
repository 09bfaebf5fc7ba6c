import { eq } from 'drizzle-orm';
import { beforeAll, expect, test, vi } from 'vitest';
import { removeCalls } from '../../src/server/sandbox/retention/remove-calls.ts';
import { calls } from '../../src/server/sandbox/tables.ts';
import { startBaseline } from '../support/baseline.ts';
import { HOUR, useTestPortal } from '../support/test-portal.ts';

const portal = useTestPortal();
const EVERYONE = { practice: true, endCustomers: ['PHARMACY', 'WHOLESALER'] };
let supplier;

beforeAll(async () => {
  supplier = await portal.connectedSupplier();
});

const casesOf = ({ steps }) => [...new Set(steps.map(({ testCase }) => testCase))].join(' ');
const verdicts = ({ cases }) => cases.flatMap(({ testCase, steps }) => steps.map((step) => ({ ...step, testCase })));

test('a baseline holds the cases that its end customers need', async () => {
  const casesFor = async (...endCustomers) => casesOf(await startBaseline(supplier, { practice: true, endCustomers }));
  const retail = 'G110 G120 G130 G150 G195';
  const wholesale = 'G110 G115 G120 G125 G130 G135 G140 G145 G150 G155 G160 G165 G170 G175 G180 G185';
  expect([await casesFor('PHARMACY'), await casesFor('HOSPITAL'), await casesFor('OTHERS')]).toEqual([
    retail,
    retail,
    retail,
  ]);
  expect([await casesFor('WHOLESALER', 'OTHERS'), await casesFor('WHOLESALER', 'HOSPITAL')]).toEqual([
    wholesale,
    `${wholesale} G195`,
  ]);
});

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

const OTHER_OPERATION = { G110: 'G112', G115: 'G135', G188: 'G196', G196: 'G188', G195: 'G115' };
const another = ({ operation }) => OTHER_OPERATION[operation] ?? (/[57]$/.test(operation) ? 'G115' : 'G110');

// Cases have packs of their own, so one run can spoil the same step of every case.
test.each(['skips it', 'sends another operation'])('no step of any case passes for a client that %s', async (how) => {
  const spoiled = [];
  for (let number = 1; number <= 9; number += 1) {
    const run = await startBaseline(supplier, EVERYONE);
    const targets = run.steps.filter(({ step }) => step === `T${number}`);
    await Promise.all(
      targets.map(async (target) => {
        for (const step of run.steps.filter(({ testCase }) => testCase === target.testCase)) {
          if (step !== target) await run.send(step);
          else if (how !== 'skips it') await run.send(step, { operation: another(step) });
        }
      }),
    );
    const grading = await run.grading();
    for (const { testCase, step } of targets) {
      const graded = grading.cases.find((entry) => entry.testCase === testCase);
      spoiled.push([`${testCase} ${step}`, graded.steps[number - 1].verdict, graded.verdict]);
      expect(graded.steps.slice(0, number - 1).every(({ verdict }) => verdict === 'PASSED')).toBe(true);
    }
  }
  expect(spoiled).toHaveLength(63);
  expect(spoiled.filter((entry) => entry.includes('PASSED'))).toEqual([]);
});

test('a slip fails its step, shows what happened, and a spare pack mends it', async () => {
  const run = await startBaseline(supplier, { practice: true });
  const [dispense, undo] = [run.step('G120', 'T1'), run.step('G120', 'T2')];
  const slip = await run.send(dispense, { operation: 'G130' });
  expect(await run.gradeOf(dispense)).toEqual({
    step: 'T1',
    verdict: 'FAILED',
    nmvsTrxId: slip.trxId,
    attempt: 0,
    spare: 1,
    actual: 'G130: NMVS_SUCCESS, pack INACTIVE, DESTROYED',
  });
  expect([(await run.gradeOf(undo)).verdict, (await run.grading()).verdict]).toEqual(['NOT_RUN', 'FAILED']);
  await run.send(dispense);
  expect((await run.gradeOf(dispense)).actual).toContain('NMVS_NC_PCK_22');
  await run.send(dispense, { packs: dispense.spares[0] });
  expect([(await run.gradeOf(dispense)).verdict, (await run.gradeOf(undo)).verdict]).toEqual(['PASSED', 'NOT_RUN']);
  await run.send(undo, { packs: undo.spares[0] });
  await run.send(dispense);
  expect([(await run.gradeOf(dispense)).verdict, (await run.gradeOf(undo)).verdict]).toEqual(['PASSED', 'PASSED']);
});

test('the right answer does not pass with wrong values, too early, or in a short bulk', async () => {
  const run = await startBaseline(supplier, EVERYONE);
  const [unknown, tryUndo, bulk, dayZero] = [
    run.step('G110', 'T8'),
    run.step('G120', 'T4'),
    run.step('G125', 'T1'),
    run.step('G110', 'T2'),
  ];
  expect((await run.send(unknown, { packs: [{ ...unknown.packs[0], expiryDate: '300101' }] })).code).toBe('NC_PC_02');
  expect((await run.send(tryUndo)).code).toBe('NC_PCK_21');
  await run.send(run.step('G120', 'T3'));
  await run.send(bulk, { packs: bulk.packs.slice(0, 8) });
  await run.send(run.step('G125', 'T2'));
  expect((await run.send(dayZero, { packs: [{ ...dayZero.packs[0], expiryDate: '202911' }] })).code).toBe('TE_XM_02');
  for (const step of [unknown, bulk, dayZero]) expect((await run.gradeOf(step)).verdict).toBe('FAILED');
  for (const step of [tryUndo, run.step('G125', 'T2')]) expect((await run.gradeOf(step)).verdict).not.toBe('PASSED');
});

test('a bulk with a pack too many does not pass', async () => {
  const run = await startBaseline(supplier, EVERYONE);
  const bulk = run.step('G115', 'T1');
  const packs = [...bulk.packs, { ...bulk.packs[0], serialNumber: 'OneTooMany' }];
  expect((await run.send(bulk, { packs })).code).toBe('SUCCESS');
  expect(await run.gradeOf(bulk)).toMatchObject({
    verdict: 'FAILED',
    actual: expect.stringContaining(`with ${packs.length} pack(s)`),
  });
});

test('asking for a result too early is no attempt', async () => {
  const run = await startBaseline(supplier, EVERYONE);
  await supplier.put('/sandbox/conditions/slow-bulks', { delayMs: HOUR });
  const { trxId } = await run.send(run.step('G115', 'T1'));
  const early = await supplier.soap.send('G188', trxId);
  await supplier.delete('/sandbox/conditions');
  expect([early.code, (await run.gradeOf(run.step('G115', 'T2'))).verdict]).toEqual(['FE_TX_02', 'NOT_RUN']);
});

test('a failed step cites its own call, though the software went on to undo it', async () => {
  const run = await startBaseline(supplier);
  const [dispense, undo] = [run.step('G120', 'T1'), run.step('G120', 'T2')];
  const packs = [{ ...dispense.packs[0], batchId: 'Another' }];
  const { trxId } = await run.send(dispense, { packs });
  await run.send(undo, { packs });
  expect(await run.gradeOf(dispense)).toMatchObject({ verdict: 'FAILED', nmvsTrxId: trxId });
});

test('a bulk whose result differs from the plan fails at its result', async () => {
  const run = await startBaseline(supplier, EVERYONE);
  const [submit, result] = [run.step('G135', 'T1'), run.step('G135', 'T2')];
  await supplier.soap.send('G120', submit.packs[0]);
  await run.play([submit, result]);
  expect(await run.gradeOf(result)).toMatchObject({
    verdict: 'FAILED',
    spare: 1,
    actual: expect.stringContaining('7 × NMVS_SUCCESS'),
  });
});

test('one case gets fresh packs, and the others keep their passes', async () => {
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

test('grading reads a call once, in short statements, and notices what changes behind it', async ({
  onTestFinished,
}) => {
  const run = await startBaseline(supplier, { practice: true });
  const [first, second] = [run.step('G110', 'T1'), run.step('G120', 'T1')];
  const items = [...Array(4500).fill(first.packs[0]), second.packs[0]].map((pack) => ({ ...pack, operation: 'G110' }));
  await supplier.soap.bulk('G195', items);
  await Promise.all(Array.from({ length: 210 }, () => run.send(first, { operation: 'G112' })));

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
