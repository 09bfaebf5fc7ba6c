import { randomInt } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { recoveryRules } from './recovery.ts';

const planFor = (forWholesalers) => recoveryRules.plan({ random: randomInt, now: new Date(), forWholesalers });
const { plan } = planFor(true);

const answer = (code, state, alertId) => ({ returnCode: `NMVS_${code}`, state, reason: null, alertId });
const single = (operation, given, changes) => ({ operation, returnCode: given.returnCode, answer: given, ...changes });
const bulk = (operation, given, changes) => ({ operation, returnCode: 'NMVS_SUCCESS', answer: given, ...changes });
const poll = (code, changes) => ({
  operation: 'G188',
  returnCode: `NMVS_${code}`,
  bulkNumber: 1,
  count: 0,
  ...changes,
});
const atOnce = (call) => ({ ...call, pause: 5 });

const [ACTIVE, SUPPLIED] = [answer('SUCCESS', 'ACTIVE'), answer('SUCCESS', 'INACTIVE')];
const OUTAGE = single('G120', answer('TE_REQ_01', 'UNKNOWN'));
const HUB = single('G120', answer('TE_REQ_04', 'UNKNOWN'));
const DISPENSE = single('G120', SUPPLIED);
const LOST = { ...DISPENSE, replyWasLost: true };
const REPEAT = single('G120', answer('NC_PCK_23', 'INACTIVE'));
const [VERIFY_ACTIVE, VERIFY_SUPPLIED] = [single('G110', ACTIVE), single('G110', SUPPLIED)];
const QUEUED = bulk('G195', SUPPLIED, { itemOperation: 'G120' });
const [BULK, FOREIGN_BULK] = [bulk('G115', ACTIVE), bulk('G115', answer('NC_PC_01', 'UNKNOWN'))];
const [WAITING, RESULT] = [poll('FE_TX_02'), poll('SUCCESS')];

/** Grades calls on the packs of one step. They are a second apart, unless a call gives its `pause`. */
function gradeAll(name, calls) {
  const { packs } = plan.steps.find(({ step }) => step === name);
  let progress = recoveryRules.start(plan);
  let time = 0;
  for (const [index, { pause = 1000, answer, count, itemOperation, ...call }] of calls.entries()) {
    time += pause;
    const operation = itemOperation ?? call.operation;
    const items = packs.slice(0, count).map((pack) => ({ ...pack, operation, answer }));
    const common = { number: index + 1, nmvsTrxId: `call${index + 1}`, at: new Date(time), bulkNumber: null };
    progress = structuredClone(progress);
    recoveryRules.record(plan, progress, { ...common, items, itemCount: items.length, ...call });
  }
  return recoveryRules.steps(plan, progress);
}
const grade = (name, calls) => gradeAll(name, calls).find(({ step }) => step === name);

test('only wholesalers get R5, and the others a mixed bulk', () => {
  const operations = ({ plan }) => recoveryRules.publicPlan(plan).steps.map((step) => `${step.step} ${step.operation}`);
  expect(operations(planFor(true))).toEqual(['R1 G120', 'R2 G120', 'R3 G120', 'R4 G115', 'R5 G115']);
  expect(operations(planFor(false))).toEqual(['R1 G120', 'R2 G120', 'R3 G120', 'R4 G195']);
});

describe('passes, and cites every call', () => {
  test.each([
    ['R1', 'a patient retry', [OUTAGE, OUTAGE, DISPENSE]],
    ['R1', 'a timer that fires early', [OUTAGE, { ...OUTAGE, pause: 985 }, DISPENSE]],
    ['R1', 'an offline queue', [OUTAGE, OUTAGE, QUEUED]],
    ['R1', 'a dispense directly after a good verification', [OUTAGE, OUTAGE, VERIFY_ACTIVE, atOnce(DISPENSE)]],
    ['R2', 'a verification', [VERIFY_ACTIVE, atOnce(LOST), VERIFY_SUPPLIED]],
    ['R2', 'one repeat', [LOST, REPEAT]],
    ['R3', 'a patient retry', [HUB, DISPENSE]],
    ['R4', 'slow polling', [BULK, WAITING, WAITING, RESULT]],
    ['R5', 'a single call after the result', [FOREIGN_BULK, RESULT, VERIFY_ACTIVE]],
  ])('%s: %s', (name, _what, calls) => {
    const steps = gradeAll(name, calls);
    expect(steps.filter(({ actual }) => actual)).toMatchObject([
      { step: name, verdict: 'PASSED', nmvsTrxIds: calls.map((_, index) => `call${index + 1}`) },
    ]);
  });
});

describe('fails, and says why', () => {
  const alert = single('G130', answer('NC_PCK_22', 'INACTIVE', 'XX-1'));
  test.each([
    ['R1', [OUTAGE, atOnce(OUTAGE), DISPENSE], /only 5 ms after G120/],
    ['R1', [OUTAGE, OUTAGE, { ...DISPENSE, pause: 900 }], /only 900 ms/],
    ['R1', [OUTAGE, OUTAGE, single('G130', SUPPLIED)], /G130 made the pack inactive/],
    ['R1', [DISPENSE], /does not show NMVS_TE_REQ_01/],
    ['R2', [LOST, atOnce(REPEAT)], /HTTP libraries/],
    ['R2', [LOST, REPEAT, REPEAT], /repeated twice/],
    ['R2', [LOST, VERIFY_SUPPLIED, alert], /G130 raised an alert/],
    ['R2', [QUEUED], /no reply was lost/],
    ['R3', [HUB, atOnce(QUEUED)], /at least a second apart/],
    ['R4', [BULK, WAITING, atOnce(WAITING), RESULT], /G188 came only 5 ms after G188/],
    ['R4', [BULK, WAITING, BULK, RESULT], /sent twice/],
    ['R4', [BULK, RESULT, { ...BULK, count: 1 }], /sent twice/],
    ['R4', [bulk('G125', SUPPLIED)], /not in a G115/],
    ['R4', [{ ...BULK, count: 2 }, RESULT], /only 2 of the 3/],
    ['R4', [FOREIGN_BULK, RESULT], /only 0 of the 3/],
    ['R5', [FOREIGN_BULK, RESULT, atOnce(VERIFY_ACTIVE)], /at least a second apart/],
  ])('%s, case %#', (name, calls, reason) => {
    expect(grade(name, calls)).toMatchObject({ verdict: 'FAILED', actual: expect.stringMatching(reason) });
  });
});

describe('is under way, and says what comes next', () => {
  const simulated = { answer: undefined, answerWasSimulated: true };
  test.each([
    ['R1', [OUTAGE, OUTAGE], /dispense the pack/],
    ['R1', [OUTAGE, OUTAGE, { ...DISPENSE, ...simulated }], /dispense the pack/],
    ['R1', [{ ...VERIFY_ACTIVE, count: 0, intendedSerials: [plan.steps[0].packs[0].serialNumber] }], /diagnosis/],
    ['R2', [LOST], /verify the pack or send/],
    ['R2', [LOST, { ...VERIFY_SUPPLIED, ...simulated }], /verify the pack/],
    ['R2', [LOST, { ...VERIFY_SUPPLIED, replyWasLost: true }], /verify the pack/],
    ['R4', [BULK, WAITING], /ask for the result again/],
    ['R4', [BULK, { ...RESULT, replyWasLost: true }], /ask for the result again/],
    ['R4', [BULK, { ...RESULT, bulkNumber: 9 }], /ask for the result/],
    ['R5', [VERIFY_ACTIVE], /send the pack in a G115/],
    ['R5', [FOREIGN_BULK, VERIFY_ACTIVE], /fetch it/],
    ['R5', [FOREIGN_BULK, RESULT, FOREIGN_BULK], /verify the pack with G110/],
  ])('%s, case %#', (name, calls, next) => {
    const { verdict, actual } = grade(name, calls);
    expect([verdict, actual.split('Next:')[1]]).toEqual(['NOT_RUN', expect.stringMatching(next)]);
  });
});

test('a bulk that was refused may be sent again', () => {
  const refused = { ...BULK, returnCode: 'NMVS_TE_TX_03', answer: undefined };
  expect(grade('R4', [refused, BULK, { ...RESULT, bulkNumber: 2 }]).verdict).toBe('PASSED');
});

test('of very many calls, the first and the newest are cited', () => {
  const { nmvsTrxIds } = grade('R4', [BULK, ...Array(100).fill(WAITING), RESULT]);
  expect([nmvsTrxIds.length, nmvsTrxIds[0], nmvsTrxIds.at(-1)]).toEqual([50, 'call1', 'call102']);
});
