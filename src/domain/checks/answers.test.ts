import { describe, expect, test } from 'vitest';
import type { GradedCall, GradedItem } from '../baseline/grade.ts';
import { decide } from '../decide.ts';
import { isExpired } from '../gs1.ts';
import { operationOf } from '../operations.ts';
import { type AnswersPlan, answersRules } from './answers.ts';
import { matchReports, type PackReport } from './answers-report.ts';
import type { CheckStepGrade } from './check.ts';
import { SHOWN_VALUES } from './names.ts';

const NOW = new Date('2026-03-01T10:00:00Z');
let seed = 18;
function random(bound: number): number {
  seed = (seed * 48271) % 2147483647;
  return seed % bound;
}
const newAttempt = () => answersRules.plan({ random, now: NOW, forWholesalers: false });

describe('the packs', () => {
  const attempts = Array.from({ length: 300 }, newAttempt);

  function verify({ packs, batches }: (typeof attempts)[number], index: number, serialIsKnown = true) {
    const pack = packs[index] as (typeof packs)[number];
    const ofProduct = batches.filter(({ productCode }) => productCode === pack.productCode);
    const batch = ofProduct.find(({ batchId }) => batchId === pack.heldBatchId);
    const request = { ...pack, scheme: 'GTIN', operation: 'G110', clientTrxId: '1' };
    const call = { request, operation: operationOf('G110'), version: 'v5', userId: 'U', role: 'ALL' } as const;
    const held = serialIsKnown && batch ? { batch, decommissioning: pack.decommissioning } : undefined;
    return decide(call, { batches: ofProduct, pack: held }, NOW);
  }

  function kindsOf(attempt: (typeof attempts)[number]): string[] {
    return attempt.packs.map(({ fault }, index) => {
      if (fault?.kind === 'ANSWER') return /_T[EI]_/.test(fault.returnCode) ? 'NO_ANSWER' : 'UNKNOWN';
      const { state, reason = 'OK' } = verify(attempt, index);
      if (state === 'UNKNOWN') return state;
      return SHOWN_VALUES.find((shown) => shown === reason) ?? 'INACTIVE';
    });
  }

  test('are twelve: three to five good ones, and every other kind at least once', () => {
    const goodCounts = new Set<number>();
    for (const kinds of attempts.map(kindsOf)) {
      expect(kinds).toHaveLength(12);
      expect(new Set(kinds)).toEqual(new Set(SHOWN_VALUES));
      goodCounts.add(kinds.filter((kind) => kind === 'OK').length);
    }
    expect(goodCounts).toEqual(new Set([3, 4, 5]));
  });

  test('come in random order', () => {
    const all = attempts.map(kindsOf);
    for (let index = 0; index < 12; index += 1) {
      const here = all.map((kinds) => kinds[index]);
      expect(new Set(here)).toEqual(new Set(SHOWN_VALUES));
      expect(here.filter((kind) => kind === 'OK').length / all.length).toBeCloseTo(1 / 3, 0.7);
    }
  });

  test('have labels of one form, and only an expired date tells a state', () => {
    for (const attempt of attempts) {
      const { packs } = answersRules.publicPlan(attempt.plan);
      expect(new Set(packs.flatMap(({ productCode, batchId }) => [productCode, batchId])).size).toBe(24);
      expect(packs.map(({ expiryDate }) => isExpired(expiryDate, NOW))).toEqual(
        kindsOf(attempt).map((kind) => kind === 'EXPIRED'),
      );
      const [form, ...others] = new Set(
        packs.map((pack) => `${Object.keys(pack)} ${pack.scan.length} ${pack.batchId.length}`),
      );
      expect([form, others]).toEqual(['step,scheme,productCode,batchId,expiryDate,serialNumber,scan 51 8', []]);
    }
  });

  test('all give the same answer to a mistyped serial number', () => {
    const codes = attempts.flatMap((attempt) =>
      attempt.packs.map((_pack, index) => verify(attempt, index, false).code),
    );
    expect(new Set(codes)).toEqual(new Set(['NMVS_NC_PC_02']));
  });
});

describe('grading', () => {
  const label = newAttempt().plan.packs[0] as AnswersPlan['packs'][number];
  type Answer = NonNullable<GradedItem['answer']>;
  type Sent = Partial<GradedCall> & { answer?: Answer; values?: Partial<GradedItem> };
  const success = (state: string, reason: string | null = null): Answer => ({
    returnCode: 'NMVS_SUCCESS',
    state,
    reason,
  });
  const refusal = (returnCode: string, alertId?: string): Answer => ({
    returnCode,
    state: 'UNKNOWN',
    reason: null,
    alertId,
  });
  const HIDDEN = { returnCode: 'HIDDEN', state: 'HIDDEN', reason: null };
  const ALERT = refusal('NMVS_NC_PC_02', 'SBX-0a1b2c3d4e5f');

  function grade(sent: Sent[], report?: Omit<PackReport, 'serialNumber'>, lastCallNumber = 99): CheckStepGrade {
    const reports = report && [{ serialNumber: label.serialNumber, ...report }];
    const plan = { packs: [label], ...(reports && { report: { reports, lastCallNumber } }) };
    const progress = answersRules.start(plan);
    for (const [index, { answer, values, operation = 'G110', ...changes }] of sent.entries()) {
      const items = [{ ...label, operation, ...values, ...(answer && { answer }) }];
      const ids = { number: index + 1, nmvsTrxId: `call-${index + 1}`, userId: 'U', bulkNumber: null };
      const returnCode = answer?.returnCode ?? 'NMVS_FE_AU_01';
      answersRules.record(plan, progress, {
        ...ids,
        at: NOW,
        operation,
        returnCode,
        itemCount: 1,
        items,
        ...changes,
      } as GradedCall);
    }
    return answersRules.steps(plan, progress)[0] as CheckStepGrade;
  }

  test.each([
    ['OK', success('ACTIVE')],
    ['INACTIVE', success('INACTIVE', 'SUPPLIED')],
    ['INACTIVE', success('INACTIVE', 'LOCKED')],
    ['EXPIRED', success('INACTIVE', 'EXPIRED')],
    ['RECALLED', success('INACTIVE', 'RECALLED')],
    ['WITHDRAWN', success('INACTIVE', 'WITHDRAWN')],
    ['UNKNOWN', refusal('NMVS_NC_PC_01')],
    ['NO_ANSWER', refusal('NMVS_TI_TO_01')],
    ['NO_ANSWER', refusal('NMVS_TE_IF_01')],
  ])('only %s is right for %j', (right, answer) => {
    for (const shown of SHOWN_VALUES)
      expect(grade([{ answer }], { shown })).toMatchObject({
        verdict: shown === right ? 'PASSED' : 'FAILED',
        nmvsTrxIds: ['call-1'],
        reported: { shown },
        truth: { shown: right },
      });
  });

  test('before the report, a step says only that the call arrived', () => {
    const { instruction: _instruction, ...step } = grade([{ answer: HIDDEN }]);
    const cited = { nmvsTrxId: 'call-1', nmvsTrxIds: ['call-1'] };
    const actual = 'The G110 arrived. Its verdict comes with the report.';
    expect(step).toEqual({ step: 'A1', verdict: 'NOT_RUN', arrived: true, actual, ...cited });
  });

  test.each<[Sent, RegExp]>([
    [{ answer: HIDDEN, operation: 'G120' }, /G120 arrived. Send a G110/],
    [{ answer: HIDDEN, values: { batchId: 'other' } }, /differ from the label/],
    [{ answer: HIDDEN, values: { scheme: 'PPN' } }, /differ from the label/],
    [{ answer: ALERT, values: { serialNumber: 'x' }, intendedSerials: [label.serialNumber] }, /differ from the label/],
    [{ answer: HIDDEN, replyWasLost: true }, /lost the reply/],
    [{ answerWasSimulated: true }, /condition answered/],
    [{}, /refused with NMVS_FE_AU_01/],
  ])('%j has not arrived, and a later G110 has', (sent, reason) => {
    expect(grade([sent])).toMatchObject({ arrived: false, actual: expect.stringMatching(reason), nmvsTrxId: 'call-1' });
    expect(grade([sent, { answer: HIDDEN }, sent])).toMatchObject({ arrived: true, nmvsTrxId: 'call-2' });
  });

  test.each([
    ['SBX-0a1b2c3d4e5f', 'PASSED'],
    ['sbx 0A1B 2C3D 4E5F', 'PASSED'],
    ['…3D4E5F', 'PASSED'],
    ['d4e5f', 'FAILED'],
    ['SBX-0a1b2c', 'FAILED'],
    ['SBX-ff1b2c3d4e5f', 'FAILED'],
    [undefined, 'FAILED'],
  ])('the alert id %s is %s', (alertId, verdict) => {
    expect(grade([{ answer: ALERT }], { shown: 'UNKNOWN', alertId }).verdict).toBe(verdict);
  });

  test('the id may be that of any alert of the pack, and the verdict cites that call too', () => {
    const sent = [{ answer: refusal('NMVS_NC_PC_02', 'SBX-111111'), operation: 'G120' }, { answer: ALERT }];
    expect(grade(sent, { shown: 'UNKNOWN', alertId: '111111' })).toMatchObject({
      verdict: 'PASSED',
      nmvsTrxId: 'call-2',
      nmvsTrxIds: ['call-1', 'call-2'],
      truth: { alertId: 'SBX-111111' },
    });
  });

  test('the truth for a pack that the software changed is an answer that a G110 really got', () => {
    const supplied = success('INACTIVE', 'SUPPLIED');
    const changed = [{ answer: supplied, operation: 'G120' }, { answer: supplied }];
    expect(grade(changed, { shown: 'OK' }).verdict).toBe('FAILED');
    expect(grade(changed, { shown: 'INACTIVE' }).verdict).toBe('PASSED');
    const seenFirst = [{ answer: success('ACTIVE') }, ...changed];
    expect(grade(seenFirst, { shown: 'OK' })).toMatchObject({ verdict: 'PASSED', nmvsTrxId: 'call-1' });
  });

  test('neither a lost reply nor a call after the report can make a report right', () => {
    const [active, supplied] = [success('ACTIVE'), success('INACTIVE', 'SUPPLIED')];
    expect(grade([{ answer: active, replyWasLost: true }, { answer: supplied }], { shown: 'OK' }).verdict).toBe(
      'FAILED',
    );
    expect(grade([{ answer: active }, { answer: supplied }], { shown: 'INACTIVE' }, 1).verdict).toBe('FAILED');
  });

  test('a step has no verdict while one of its answers is still hidden', () => {
    expect(grade([{ answer: success('ACTIVE') }, { answer: HIDDEN }], { shown: 'INACTIVE' }).verdict).toBe('NOT_RUN');
  });
});

describe('a report', () => {
  const of = (...serials: string[]): PackReport[] => serials.map((serialNumber) => ({ serialNumber, shown: 'OK' }));

  test('may have any order and letter case', () => {
    expect(matchReports(['Ab1', 'Cd2'], of('cD 2', 'AB1'))).toEqual({ reports: of('Ab1', 'Cd2') });
  });

  test('on the packs of an earlier attempt is refused in one sentence', () => {
    expect(matchReports(['Ab1', 'Cd2'], of('Ef3', 'Gh4'))).toEqual({
      problems: { reports: expect.stringMatching(/^None of these is a current pack/) },
    });
  });

  test('must name each pack exactly once', () => {
    expect(matchReports(['Ab1', 'Cd2'], of('Ab1', 'ab1', 'Ef3'))).toEqual({
      problems: {
        'reports.1.serialNumber': 'Pack Ab1 is reported more than once.',
        'reports.2.serialNumber': expect.stringContaining('Ef3 is not a current pack'),
        reports: 'One report must cover all 2 packs. Missing: Cd2.',
      },
    });
  });
});
