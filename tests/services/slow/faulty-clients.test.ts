import { describe, test } from 'vitest';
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

// RECOVERY takes real seconds, so its five tests come first and run side by side.
describe.concurrent('a till', () => {
  test.for([
    ['retries in a tight loop', 'PHARMACY', ['R1', 'R2', 'R3'], /at least (a|one) second/],
    ['sends a slow bulk twice', 'PHARMACY', ['R4'], /bulk/],
    ['sends a slow bulk twice', 'WHOLESALER', ['R4'], /bulk/],
  ])('that %s fails RECOVERY for a %s', async ([fault, endCustomer, failing, reason], { expect }) => {
    expectFailure(expect, await gradeOf('RECOVERY', fault, endCustomer), failing, reason);
  });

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

  test.for([
    ['keeps the old password', ['C1'], /password/],
    ['keeps the old certificate', ['C3'], /certificate/],
  ])('that %s fails CREDENTIALS', async ([fault, failing, reason], { expect }) => {
    expectFailure(expect, await gradeOf('CREDENTIALS', fault), failing, reason);
  });

  test('that ignores the notices does not pass CREDENTIALS', async ({ expect }) => {
    const { verdict, steps } = await gradeOf('CREDENTIALS', 'ignores the notices');
    expect([verdict, ...steps.map((step) => step.verdict)]).toEqual(['INCOMPLETE', 'NOT_RUN', 'NOT_RUN', 'PASSED']);
  });
});
