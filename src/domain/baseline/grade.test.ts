import { describe, expect, test } from 'vitest';
import { decide } from '../decide.ts';
import { isBulk, operationOf } from '../operations.ts';
import { type IssuedPack, issueBatches, issuePack } from '../test-data.ts';
import { type GradedCall, type GradedItem, gradingOf, noProgress, progressRecorder, type StepGrade } from './grade.ts';
import { type PlannedPack, type PlanStep, planCase } from './plan.ts';
import { TEST_CASES } from './test-cases.ts';

const NOW = new Date('2027-03-15T12:00:00Z');

let randomState = 2019;
function random(bound: number): number {
  randomState = (randomState * 48_271) % 2_147_483_647;
  return randomState % bound;
}

const ISSUER = { random, now: NOW, userId: 'ME' };
const BATCHES = issueBatches(ISSUER);
const PACKS = new Map<string, IssuedPack>();
const PLAN = TEST_CASES.flatMap((testCase) =>
  planCase(testCase, (scenario) => {
    const pack = issuePack(scenario, PACKS.size, BATCHES, ISSUER);
    PACKS.set(pack.serialNumber, pack);
    return pack;
  }),
);

/** A step's case and number, such as "G120 T1". */
type StepName = string;
const nameOf = ({ testCase, step }: PlanStep): StepName => `${testCase} ${step}`;
const stepOf = (name: StepName): PlanStep => PLAN.find((step) => nameOf(step) === name) as PlanStep;
const packsOf = (name: StepName, attempt = 0): PlannedPack[] => stepOf(name).attempts[attempt] ?? [];
const changed = (name: StepName, values: Partial<PlannedPack>): PlannedPack[] =>
  packsOf(name).map((pack) => ({ ...pack, ...values }));

/** How a call differs from the one that its step asks for. */
type Deviation = Partial<GradedCall> & { packs?: PlannedPack[] };

/** A baseline of all 17 cases. The sandbox's own rules answer each call, which also proves that the plan can pass. */
function startRun() {
  const progress = noProgress(PLAN);
  const record = progressRecorder(PLAN, progress);
  const states = new Map([...PACKS].map(([serial, { decommissioning }]) => [serial, decommissioning]));
  const lastCallOf = new Map<StepName, number>();
  let number = 0;

  function answer(operation: string, pack: PlannedPack): GradedItem {
    const batches = Object.values(BATCHES).filter(({ productCode }) => productCode === pack.productCode);
    const batch = batches.find(({ batchId }) => batchId === PACKS.get(pack.serialNumber)?.heldBatchId);
    const request = { ...pack, operation, clientTrxId: 'this' };
    const { code, state, reason, change } = decide(
      { request, operation: operationOf(operation), version: 'v5', userId: 'ME', role: 'ALL' },
      { batches, pack: batch && { batch, decommissioning: states.get(pack.serialNumber) ?? null } },
      NOW,
    );
    if (change) states.set(pack.serialNumber, change.decommissioning);
    return { ...pack, operation, answer: { returnCode: code, state, reason: reason ?? null } };
  }

  /** Returns the call's transaction id. */
  function send(name: StepName, { packs = packsOf(name), ...deviation }: Deviation = {}): string {
    const step = stepOf(name);
    const { operation = step.operation } = deviation;
    const items =
      deviation.items ??
      (step.resultOf ? [] : packs.map((pack) => answer((operation === 'G195' && pack.operation) || operation, pack)));
    number += 1;
    lastCallOf.set(name, number);
    record({
      number,
      nmvsTrxId: `call-${number}`,
      operation,
      returnCode: items[0]?.answer && !isBulk(operationOf(operation)) ? items[0].answer.returnCode : 'NMVS_SUCCESS',
      itemCount: items.length,
      items,
      bulkNumber: lastCallOf.get(`${step.testCase} ${step.resultOf}`) ?? null,
      ...deviation,
    });
    return `call-${number}`;
  }

  const grading = () => gradingOf(PLAN, progress);
  const caseOf = (code: string) => grading().cases.find(({ testCase }) => testCase === code);
  const gradeOf = (name: StepName): StepGrade | undefined =>
    caseOf(stepOf(name).testCase)?.steps.find(({ step }) => step === stepOf(name).step);
  const verdictsOf = (code: string): string | undefined =>
    caseOf(code)
      ?.steps.map(({ verdict }) => verdict)
      .join(' ');
  return { send, grading, caseOf, gradeOf, verdictsOf };
}

describe('a whole baseline', () => {
  test('is incomplete at the start, with no step run', () => {
    const { verdict, cases } = startRun().grading();
    expect([verdict, cases.length]).toEqual(['INCOMPLETE', 17]);
    expect(cases.flatMap(({ steps }) => steps.map((step) => step.verdict))).toEqual(Array(63).fill('NOT_RUN'));
  });

  test.for([0, 1, 2])('passes with attempt %i and its cases in any order, each step citing its own call', (attempt) => {
    const run = startRun();
    const reordered = PLAN.toSorted((a, b) => b.testCase.localeCompare(a.testCase)).map(nameOf);
    const sent = new Map(reordered.map((name) => [name, run.send(name, { packs: packsOf(name, attempt) })]));
    const { verdict, cases } = run.grading();
    expect(verdict).toBe('PASSED');
    expect(cases.flatMap(({ steps }) => steps)).toMatchObject(
      PLAN.map((step) => ({ verdict: 'PASSED', attempt, nmvsTrxId: sent.get(nameOf(step)) })),
    );
  });

  test('is incomplete while a step is not run, and failed as soon as one has failed', () => {
    const run = startRun();
    const verdicts = () => [run.caseOf('G130')?.verdict, run.caseOf('G180')?.verdict, run.grading().verdict];
    for (const name of ['G130 T1', 'G130 T2', 'G130 T3', 'G180 T1']) run.send(name);
    expect(verdicts()).toEqual(['PASSED', 'INCOMPLETE', 'INCOMPLETE']);
    run.send('G180 T3', { operation: 'G110' });
    expect(verdicts()).toEqual(['PASSED', 'FAILED', 'FAILED']);
  });

  const OTHER: Record<string, string> = { G110: 'G112', G115: 'G135', G188: 'G196', G196: 'G188', G195: 'G115' };
  const otherThan = (operation: string): string => OTHER[operation] ?? (/[57]$/.test(operation) ? 'G115' : 'G110');

  test.for(['skips it', 'sends another operation'])('has no step that passes for a client that %s', (how) => {
    for (const target of PLAN) {
      const run = startRun();
      const steps = PLAN.filter(({ testCase }) => testCase === target.testCase);
      for (const step of steps) {
        if (step !== target) run.send(nameOf(step));
        else if (how !== 'skips it') run.send(nameOf(step), { operation: otherThan(step.operation) });
      }
      const graded = run.caseOf(target.testCase);
      const firstNotPassed = graded?.steps.find(({ verdict }) => verdict !== 'PASSED');
      expect(firstNotPassed?.step, nameOf(target)).toBe(target.step);
      expect(graded?.verdict, nameOf(target)).not.toBe('PASSED');
    }
  });
});

describe('a single call', () => {
  test('with the wrong operation fails its step, says what happened and offers a spare pack', () => {
    const run = startRun();
    const nmvsTrxId = run.send('G120 T1', { operation: 'G130' });
    expect(run.gradeOf('G120 T1')).toEqual({
      step: 'T1',
      verdict: 'FAILED',
      nmvsTrxId,
      attempt: 0,
      spare: 1,
      actual: 'G130: NMVS_SUCCESS, pack INACTIVE, DESTROYED',
    });
    expect(run.verdictsOf('G120')).toBe('FAILED NOT_RUN NOT_RUN NOT_RUN');
  });

  test('with the wrong answer fails its step, which then passes with a spare pack', () => {
    const run = startRun();
    run.send('G120 T1', { operation: 'G130' });
    run.send('G120 T1');
    expect(run.gradeOf('G120 T1')).toMatchObject({
      verdict: 'FAILED',
      actual: 'G120: NMVS_NC_PCK_22, pack INACTIVE, DESTROYED',
    });
    run.send('G120 T1', { packs: packsOf('G120 T1', 1) });
    expect(run.verdictsOf('G120')).toBe('PASSED NOT_RUN NOT_RUN NOT_RUN');
    run.send('G120 T2', { packs: packsOf('G120 T2', 1) });
    expect(run.verdictsOf('G120')).toBe('PASSED PASSED NOT_RUN NOT_RUN');
  });

  test('uses up its attempt, so the first unused one is offered until none is left', () => {
    const run = startRun();
    const offered = [1, 0, 2].map((attempt) => {
      run.send('G110 T1', { operation: 'G120', packs: packsOf('G110 T1', attempt) });
      return run.gradeOf('G110 T1')?.spare;
    });
    expect(offered).toEqual([0, 2, undefined]);
  });

  test('cannot take away a pass, or replace the call that it cites', () => {
    const run = startRun();
    const nmvsTrxId = run.send('G110 T1');
    run.send('G110 T1');
    run.send('G110 T1', { operation: 'G130' });
    expect(run.gradeOf('G110 T1')).toMatchObject({ verdict: 'PASSED', nmvsTrxId });
  });

  test.for<[StepName, Partial<PlannedPack>, string]>([
    ['G110 T8', { expiryDate: '300101' }, 'NMVS_NC_PC_02'],
    ['G110 T9', { batchId: 'Other' }, 'NMVS_NC_PC_01'],
    ['G110 T9', { productCode: '09520000000004' }, 'NMVS_NC_PC_01'],
  ])('at %s fails with %j, although it gets the expected answer', ([name, values, code]) => {
    const run = startRun();
    run.send(name, { packs: changed(name, values) });
    expect(run.gradeOf(name)).toMatchObject({
      verdict: 'FAILED',
      actual: `G110 with values that differ from the label: ${code}, pack UNKNOWN`,
    });
  });

  test('for an unplanned serial counts for no step, unless a diagnosis found the pack that was meant', () => {
    const run = startRun();
    const packs = changed('G110 T8', { serialNumber: 'Mistyped' });
    run.send('G110 T8', { packs });
    expect(run.gradeOf('G110 T8')?.verdict).toBe('NOT_RUN');
    run.send('G110 T8', { packs, intendedSerials: packsOf('G110 T8').map(({ serialNumber }) => serialNumber) });
    expect(run.gradeOf('G110 T8')?.verdict).toBe('FAILED');
  });

  test.for([
    ['G110', 'NMVS_FE_AU_01', 'G110: NMVS_FE_AU_01'],
    ['', 'NMVS_TE_XM_01', 'An unreadable request: NMVS_TE_XM_01'],
  ] as const)('of %j that is refused with %s fails its step', ([operation, returnCode, actual]) => {
    const run = startRun();
    run.send('G110 T1', { operation, returnCode, items: packsOf('G110 T1').map((pack) => ({ ...pack, operation })) });
    expect(run.gradeOf('G110 T1')).toMatchObject({ verdict: 'FAILED', actual });
  });

  test('whose reply was lost does not pass', () => {
    const run = startRun();
    run.send('G110 T1', { replyWasLost: true });
    expect(run.gradeOf('G110 T1')).toMatchObject({
      verdict: 'FAILED',
      actual: 'G110: NMVS_SUCCESS, pack ACTIVE, but a sandbox condition lost the reply',
    });
  });
});

describe('a step that depends on another', () => {
  test('fails if it comes too early, and passes when it is repeated afterwards', () => {
    const run = startRun();
    run.send('G120 T4');
    expect(run.gradeOf('G120 T4')?.actual).toBe('G121: NMVS_NC_PCK_21, pack INACTIVE, SUPPLIED, before T3 had passed');
    run.send('G120 T3');
    expect(run.verdictsOf('G120')).toBe('NOT_RUN NOT_RUN PASSED FAILED');
    run.send('G120 T4');
    expect(run.verdictsOf('G120')).toBe('NOT_RUN NOT_RUN PASSED PASSED');
  });

  test('is not failed by a correct repeat of the earlier step', () => {
    const run = startRun();
    run.send('G120 T3');
    run.send('G120 T3');
    expect(run.verdictsOf('G120')).toBe('NOT_RUN NOT_RUN PASSED NOT_RUN');
  });

  test('does not replace the call that the failed earlier step cites', () => {
    const run = startRun();
    const packs = changed('G120 T1', { batchId: 'Other' });
    const nmvsTrxId = run.send('G120 T1', { packs });
    run.send('G120 T2', { packs });
    expect(run.gradeOf('G120 T1')).toMatchObject({ verdict: 'FAILED', nmvsTrxId });
  });
});

describe('a bulk', () => {
  const ten = packsOf('G125 T1');
  const extra = changed('G125 T1', { serialNumber: 'OneTooMany' }).slice(0, 1);

  test.for<[string, Deviation, string]>([
    ['too few packs', { packs: ten.slice(0, 8) }, '8 pack(s), including 8 of the 10 planned: NMVS_SUCCESS'],
    ['a pack too many', { packs: [...ten, ...extra] }, '11 pack(s), including 10 of the 10 planned: NMVS_SUCCESS'],
    ['a wrong pack', { packs: [...ten.slice(1), ...extra] }, '10 pack(s), including 9 of the 10 planned: NMVS_SUCCESS'],
    ['a refusal', { returnCode: 'NMVS_FE_AU_03' }, '10 pack(s), including 10 of the 10 planned: NMVS_FE_AU_03'],
  ])('with %s fails, and its result does not count', ([, deviation, actual]) => {
    const run = startRun();
    run.send('G125 T1', deviation);
    run.send('G125 T2');
    expect(run.gradeOf('G125 T1')?.actual).toBe(`G125 with ${actual}`);
    expect(run.verdictsOf('G125')).toBe('FAILED NOT_RUN NOT_RUN NOT_RUN');
  });

  test('passes with its packs in any order', () => {
    const run = startRun();
    run.send('G135 T1', { packs: packsOf('G135 T1').toReversed() });
    run.send('G135 T2');
    expect(run.verdictsOf('G135')).toBe('PASSED PASSED');
  });

  test('that is mixed needs the planned operation for each item', () => {
    const run = startRun();
    run.send('G195 T1', { packs: changed('G195 T1', { operation: 'G110' }) });
    expect(run.verdictsOf('G195')).toBe('FAILED NOT_RUN');
  });

  test('does not pass the step of a single call', () => {
    const run = startRun();
    run.send('G110 T1', { operation: 'G195', packs: changed('G110 T1', { operation: 'G110' }) });
    expect(run.gradeOf('G110 T1')?.verdict).toBe('FAILED');
  });

  test('passes on its acknowledgement, and fails at its result if the answers differ from the plan', () => {
    const run = startRun();
    run.send('G135 T1', { operation: 'G120', packs: packsOf('G135 T1').slice(0, 1) });
    run.send('G135 T1');
    run.send('G135 T2');
    expect(run.verdictsOf('G135')).toBe('PASSED FAILED');
    expect(run.gradeOf('G135 T2')).toMatchObject({
      spare: 1,
      actual:
        'G188: 2 × NMVS_NC_PCK_22, pack INACTIVE, SUPPLIED; 7 × NMVS_SUCCESS, pack INACTIVE, DESTROYED; 1 × NMVS_NC_PC_02, pack UNKNOWN',
    });
  });

  test.for<[string, Deviation, string]>([
    ['too early', { returnCode: 'NMVS_FE_TX_02' }, 'NOT_RUN'],
    ['with another ticket', { bulkNumber: 99 }, 'NOT_RUN'],
    ['during an outage', { returnCode: 'NMVS_TE_REQ_01' }, 'FAILED'],
    ['with a lost reply', { replyWasLost: true }, 'FAILED'],
  ])('whose result is asked for %s passes only when it is asked for again', ([, deviation, verdict]) => {
    const run = startRun();
    run.send('G115 T1');
    run.send('G115 T2', deviation);
    expect(run.verdictsOf('G115')).toBe(`PASSED ${verdict}`);
    run.send('G115 T2');
    expect(run.verdictsOf('G115')).toBe('PASSED PASSED');
  });
});
