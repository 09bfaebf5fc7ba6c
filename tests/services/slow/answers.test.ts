import { expect, test } from 'vitest';
import { startBaseline } from '../../support/baseline.ts';
import { answersPacks, passAnswers, verifyAnswers } from '../../support/checks.ts';
import { eventually } from '../../support/portal-client.ts';
import { useSharedPortal } from '../../support/test-portal.ts';

const portal = useSharedPortal();

async function startRun(changes) {
  const supplier = await portal.connectedSupplier();
  const run = await startBaseline(supplier, changes);
  return {
    supplier,
    run,
    report: (reports) => supplier.call('POST', '/baseline/package/report', { body: { packageId: run.id, reports } }),
    grade: async () => (await run.grading()).checks.find(({ check }) => check === 'ANSWERS'),
  };
}

test('a wrong report fails and is final, and new packs give another attempt', async () => {
  const { supplier, run, report, grade } = await startRun();
  const right = await verifyAnswers(supplier, run.id);
  expect(await grade()).toMatchObject({ verdict: 'INCOMPLETE', attempts: 1, required: true });
  const allGood = right.map(({ serialNumber }) => ({ serialNumber, shown: 'OK' }));
  const together = await Promise.all([report(allGood), report(allGood)]);
  expect(together.map(({ status }) => status).sort()).toEqual([200, 409]);
  expect((await report(right)).status).toBe(409);
  const failed = await grade();
  expect(failed.steps.map(({ verdict, truth }) => [verdict, truth.shown, truth.alertId])).toEqual(
    right.map(({ shown, alertId }) => [shown === 'OK' ? 'PASSED' : 'FAILED', shown, alertId]),
  );

  await supplier.post('/baseline/package/renew-case', { packageId: run.id, testCase: 'ANSWERS' });
  expect((await report(right)).body.fields.reports).toContain('None of these is a current pack');
  await passAnswers(supplier, run, { version: 'v4' });
  expect(await grade()).toMatchObject({ verdict: 'PASSED', attempts: 2 });
});

test('a report is refused until it is whole and each pack has got its real answer, and may be typed loosely', async () => {
  const { supplier, run, report, grade } = await startRun({ practice: true, checks: ['ANSWERS'] });
  const packs = await answersPacks(supplier, run.id);
  const guesses = packs.map(({ serialNumber }) => ({ serialNumber, shown: 'OK' }));
  await supplier.put('/sandbox/conditions', { fault: 'ANSWER', returnCode: 'NMVS_SUCCESS', calls: 12 });
  await verifyAnswers(supplier, run.id);
  const early = await report(guesses);
  expect([early.status, early.body.message.match(/A sandbox condition answered/g).length]).toEqual([409, 12]);

  const right = await verifyAnswers(supplier, run.id);
  const problemsOf = async (reports) => (await report(reports)).body.fields;
  expect(await problemsOf(right.slice(1))).toEqual({ reports: expect.stringContaining(packs[0].serialNumber) });
  expect(await problemsOf(right.with(0, { ...right[0], shown: 'fine', alertId: '123' }))).toEqual({
    'reports.0.shown': expect.stringContaining('Allowed: OK, INACTIVE'),
    'reports.0.alertId': expect.stringContaining('last 6 characters'),
  });
  const typed = right.toReversed().map(({ serialNumber, shown, alertId = '' }) => ({
    serialNumber: ` ${serialNumber.toLowerCase()}`,
    shown: ` ${shown.toLowerCase().replace('_', ' ')} `,
    alertId: alertId.slice(-6).toUpperCase(),
  }));
  expect((await report(typed)).status).toBe(200);
  expect((await grade()).verdict).toBe('PASSED');
});

test('the id of an alert that a pack raised in a bulk counts', async () => {
  const { supplier, run, report, grade } = await startRun();
  const packs = await answersPacks(supplier, run.id);
  const right = await verifyAnswers(supplier, run.id);
  const forged = right.findIndex(({ alertId }) => alertId);
  const items = [packs[forged], packs[forged]].map((pack) => ({ ...pack, operation: 'G120' }));
  const alertId = [...(await supplier.soap.bulk('G195', items)).xml.matchAll(/alertId="([^"]+)"/g)][1][1];
  await report(right.with(forged, { ...right[forged], alertId }));
  expect((await grade()).steps[forged]).toMatchObject({ verdict: 'PASSED', truth: { alertId } });
});

test('a run without the check refuses a report', async () => {
  const { status, body } = await (await startRun({ practice: true })).report([]);
  expect([status, body.message]).toEqual([409, expect.stringContaining('does not have the ANSWERS check')]);
});

test('after very many calls on the packs, the answers and the verdict still appear', async () => {
  const { supplier, run, report, grade } = await startRun();
  const packs = await answersPacks(supplier, run.id);
  const items = Array.from({ length: 240 }, (_, index) => ({ ...packs[index % 12], operation: 'G120' }));
  const right = await verifyAnswers(supplier, run.id);
  const ticket = (await supplier.soap.send('G195', items)).trxId;
  const result = await supplier.soap.result('G196', ticket);
  await report(right);
  const bulk = async () => (await supplier.get(`/sandbox/transactions/${ticket}`)).bulk;
  await eventually(
    async () =>
      (await supplier.get(`/sandbox/transactions/${result.trxId}`)).outputData === result.xml &&
      (await bulk()).hidden === 0,
    'the answers',
  );
  expect((await bulk()).failed).toBe(result.packs.filter(({ code }) => code !== 'SUCCESS').length);
  await eventually(async () => (await grade()).verdict === 'PASSED', 'the verdict');
});
