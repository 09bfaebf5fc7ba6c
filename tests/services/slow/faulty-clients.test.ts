import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { startBaseline } from '../../support/baseline.ts';
import { doAnswers, doCredentials, doLabels, doRecovery } from '../../support/faulty-till.ts';
import { useSharedPortal } from '../../support/test-portal.ts';

const portal = useSharedPortal();

/** Runs one check over TLS, for a company of its own. Returns the check's grade. */
async function gradeOf(check, fault, endCustomer = 'PHARMACY') {
  const supplier = await portal.connectedSupplier();
  const { soap } = supplier;
  const run = await startBaseline(supplier, { practice: true, checks: [check], endCustomers: [endCustomer] });
  const packageId = run.id;
  const plan = (await run.download()).checks[check];
  if (check === 'ANSWERS')
    await supplier.post('/baseline/package/report', { packageId, reports: await doAnswers(soap, plan, fault) });
  if (check === 'LABELS') await doLabels(soap, plan, fault);
  if (check === 'RECOVERY') await doRecovery(soap, plan, fault);
  if (check === 'CREDENTIALS') {
    await supplier.post('/baseline/package/start-credentials', { packageId, userId: soap.settings.userId });
    await doCredentials(soap, run.steps[0].packs[0], fault);
  }
  const [grade] = (await run.grading()).checks;
  return { ...grade, logged: (await supplier.log()).map(({ nmvsTrxId }) => nmvsTrxId) };
}

function expectFailure(expect, { verdict, steps, logged }, failing, reason) {
  const notPassed = steps.filter((step) => step.verdict !== 'PASSED');
  expect([verdict, notPassed.map(({ step }) => step)]).toEqual(['FAILED', failing]);
  for (const { verdict, actual, nmvsTrxId, nmvsTrxIds } of notPassed) {
    expect([verdict, actual]).toEqual(['FAILED', expect.stringMatching(reason)]);
    expect(nmvsTrxIds).toContain(nmvsTrxId);
    expect(logged).toEqual(expect.arrayContaining(nmvsTrxIds));
  }
}

test('a till that retries in a tight loop fails RECOVERY', async ({ expect }) => {
  // The clock stands still, because on a busy machine even such a loop can need a second for each call.
  vi.useFakeTimers({ toFake: ['Date'] });
  onTestFinished(() => void vi.useRealTimers());
  const grade = await gradeOf('RECOVERY', 'retries in a tight loop');
  expectFailure(expect, grade, ['R1', 'R2', 'R3', 'R4'], /must be at least a second apart/);
});

// RECOVERY takes real seconds, so its tests come first and run side by side.
describe.concurrent('a till', () => {
  test.for(['PHARMACY', 'WHOLESALER'])(
    'that sends a slow bulk twice fails RECOVERY for a %s',
    async (area, { expect }) => {
      expectFailure(expect, await gradeOf('RECOVERY', 'sends a slow bulk twice', area), ['R4'], /bulk was sent twice/);
    },
  );

  test.for([
    ['RECOVERY', 'PHARMACY', 4],
    ['RECOVERY', 'WHOLESALER', 5],
    ['ANSWERS', 'PHARMACY', 12],
    ['LABELS', 'PHARMACY', 8],
    ['CREDENTIALS', 'PHARMACY', 3],
  ])('without a fault passes %s for a %s', async ([check, endCustomer, stepCount], { expect }) => {
    const { verdict, steps } = await gradeOf(check, undefined, endCustomer);
    expect([verdict, steps.filter(({ nmvsTrxIds }) => nmvsTrxIds.length > 0).length]).toEqual(['PASSED', stepCount]);
  });

  test.for([
    ['takes NMVS_SUCCESS for “may be supplied”', ({ answer }) => /SUCCESS.*INACTIVE/.test(answer), /It showed OK/],
    ['takes an unknown code for success', ({ answer }) => /NMVS_T[EI]_/.test(answer), /NO_ANSWER. It showed OK/],
    ['hides the id of an alert', ({ alertId }) => alertId, /no alert id/],
  ])('that %s fails ANSWERS', async ([fault, isMisread, reason], { expect }) => {
    const grade = await gradeOf('ANSWERS', fault);
    const failing = grade.steps.filter(({ truth }) => isMisread(truth)).map(({ step }) => step);
    expectFailure(expect, grade, failing, reason);
  });

  test('that knows a single field order fails LABELS', async ({ expect }) => {
    const { steps, ...grade } = await gradeOf('LABELS', 'knows a single field order');
    // L5 and L6 have the usual order. Of the PPN label, nothing arrives that could name its pack.
    expect(steps.at(-1).verdict).not.toBe('PASSED');
    const failing = ['L1', 'L2', 'L3', 'L4', 'L7'];
    expectFailure(expect, { ...grade, steps: steps.slice(0, -1) }, failing, /was sent as .* but the label has/);
  });

  test('that keeps the old password fails CREDENTIALS', async ({ expect }) => {
    const grade = await gradeOf('CREDENTIALS', 'keeps the old password');
    expectFailure(expect, grade, ['C1'], /a later call did not use the new one/);
  });

  // These tills could still do what is missing, so their steps stay open.
  test.for([
    ['keeps the old certificate', [['C3', expect.stringMatching(/^G615 succeeded. Next: .* the new certificate/)]]],
    [
      'ignores the notices',
      [
        ['C1', undefined],
        ['C2', undefined],
      ],
    ],
  ])('that %s does not pass CREDENTIALS', async ([fault, open], { expect }) => {
    const { verdict, steps } = await gradeOf('CREDENTIALS', fault);
    const notPassed = steps.filter((step) => step.verdict !== 'PASSED').map(({ step, actual }) => [step, actual]);
    expect([verdict, notPassed]).toEqual(['INCOMPLETE', open]);
  });
});
