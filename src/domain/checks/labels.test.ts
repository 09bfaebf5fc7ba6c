import { expect, test } from 'vitest';
import { labelsRules } from './labels.ts';

function planned(seed = 7) {
  let state = seed;
  function random(bound) {
    state = (state * 48_271) % 2_147_483_647;
    return state % bound;
  }
  return labelsRules.plan({ random, now: new Date('2027-03-15T12:00:00Z'), forWholesalers: false });
}

/** The fields of a GS1 scan, in their order. */
function fieldsOf(scan) {
  const field = /(01)(\d{14})|(11|17)(\d{6})|(10|21|71[0-4])([!-~]{1,20})/y;
  return scan.split('\u001d').flatMap((part) => {
    const found = [...part.matchAll(new RegExp(field, 'gy'))];
    expect(found.map(([text]) => text).join('')).toBe(part);
    return found.map(([, ...groups]) => groups.filter(Boolean));
  });
}

const { plan } = planned();
const ACTIVE = { returnCode: 'NMVS_SUCCESS', state: 'ACTIVE', reason: null };

function verify(index, changes = {}, ofCall = {}) {
  const item = { operation: 'G110', ...plan.steps[index].label, answer: ACTIVE, ...changes };
  return { operation: 'G110', returnCode: 'NMVS_SUCCESS', itemCount: 1, items: [item], ...ofCall };
}

function grade(...calls) {
  const progress = labelsRules.start(plan);
  for (const [index, call] of calls.entries()) labelsRules.record(plan, progress, { ...call, nmvsTrxId: `${index}` });
  return labelsRules.steps(plan, progress);
}

test.each([1, 2, 3, 4, 5, 6, 7, 8, 9, 10])('each scan holds the values of its own pack (seed %i)', (seed) => {
  const {
    plan: { steps },
    packs,
    batches,
  } = planned(seed * 1009);
  const gs1 = steps.slice(0, 7).map(({ scan }) => fieldsOf(scan));
  for (const [index, fields] of gs1.entries()) {
    const { productCode, expiryDate, batchId, serialNumber } = packs[index];
    expect(Object.fromEntries(fields)).toMatchObject({
      '01': productCode,
      17: expiryDate,
      10: batchId,
      21: serialNumber,
    });
  }
  const orders = gs1.map((fields) => fields.map(([identifier]) => identifier).join(' '));
  expect(orders.slice(0, 3)).toEqual(['01 21 10 17', '01 10 17 21', '01 21 17 10']);
  expect(orders[3]).toMatch(/^01 17 10 11 71[0-4] 21$/);
  for (const digits of ['10', '17', '21'])
    expect([packs[4].batchId, packs[4].serialNumber]).toEqual([
      expect.stringContaining(digits),
      expect.stringContaining(digits),
    ]);
  expect([packs[5].batchId.length, packs[5].serialNumber]).toEqual([20, expect.stringMatching(/^Ab\(17\).{14}$/)]);
  expect(steps[6].scan.split('\u001d').map((part) => part.slice(0, 2))).toEqual(['01', '17', '10', '21', '']);
  const ppn = packs[7];
  expect(steps[7].scan).toBe(
    `[)>\u001e06\u001d9N${ppn.productCode}\u001dS${ppn.serialNumber}\u001d1T${ppn.batchId}\u001dD${ppn.expiryDate}\u001e\u0004`,
  );
  expect(new Set(batches.map(({ productCode }) => productCode)).size).toBe(8);
});

test('the supplier gets nothing but the scans', () => {
  expect(labelsRules.publicPlan(plan)).toEqual({ scans: plan.steps.map(({ scan }) => scan) });
});

test('a step passes with its first right G110, and a later call cannot change that', () => {
  const [first, second] = grade(verify(0, { batchId: 'other' }), verify(0), verify(0, { batchId: 'other' }));
  expect(first).toMatchObject({ step: 'L1', verdict: 'PASSED', nmvsTrxId: '1', nmvsTrxIds: ['1'] });
  expect(second).toMatchObject({ step: 'L2', verdict: 'NOT_RUN', nmvsTrxIds: [] });
});

test.each([
  [{ scheme: 'PPN' }, 'The scheme was sent as “PPN”, but the label has “GTIN”.'],
  [{ productCode: '9521' }, 'The product code was sent as “9521”'],
  [{ batchId: null }, 'The batch was not sent'],
  [{ expiryDate: '260105' }, 'The expiry date was sent as “260105”'],
  [{ serialNumber: 'A\u001d10' }, 'The serial number was sent as “A[GS, ASCII 29]10”'],
])('a step fails, and names the value, for %o', (changes, reason) => {
  expect(grade(verify(0, changes))[0]).toMatchObject({
    verdict: 'FAILED',
    actual: expect.stringContaining(reason),
    nmvsTrxIds: ['0'],
  });
});

test('a call belongs to a step if only the diagnosis knows which pack it meant', () => {
  const call = verify(
    1,
    { productCode: '1', serialNumber: '2' },
    { intendedSerials: [plan.steps[1].label.serialNumber] },
  );
  expect(
    grade(call)
      .map(({ verdict }) => verdict)
      .slice(0, 2),
  ).toEqual(['NOT_RUN', 'FAILED']);
});

test('another operation fails the step, and a refused call with the right values is no attempt', () => {
  const refused = verify(1, { answer: undefined, scheme: undefined }, { returnCode: 'NMVS_FE_AU_01' });
  expect(grade(verify(0, {}, { operation: 'G120' }), refused).slice(0, 2)).toMatchObject([
    { verdict: 'FAILED', actual: 'G120 was sent, but this step needs a G110.' },
    { verdict: 'NOT_RUN', actual: expect.stringContaining('NMVS_FE_AU_01') },
  ]);
});
