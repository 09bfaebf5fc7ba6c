import { expect, test } from 'vitest';
import { casesOf, type Plan, type PlanStep, planCase } from './plan.ts';
import { casesFor } from './test-cases.ts';

function planFor(endCustomers: readonly string[]): Plan {
  let count = 0;
  const issue = () => ({ productCode: '1', batchId: 'Lot', expiryDate: '291100', serialNumber: String(count++) });
  return casesFor(endCustomers).flatMap((testCase) => planCase(testCase, issue));
}

const PLAN = planFor(['PHARMACY', 'WHOLESALER']);
const stepsOf = (code: string): PlanStep[] => PLAN.filter(({ testCase }) => testCase === code);
const serialsOf = (packs: { serialNumber: string }[] = []): string[] => packs.map(({ serialNumber }) => serialNumber);

function outline({ step, operation, after, resultOf, expected }: PlanStep): string {
  return `${step} ${operation}${after ? ` after ${after}` : ''}${resultOf ? ` for ${resultOf}` : ''}: ${expected}`;
}

const PHARMACY = 'G110 G120 G130 G150 G195';
const WHOLESALER = 'G110 G115 G120 G125 G130 G135 G140 G145 G150 G155 G160 G165 G170 G175 G180 G185';

test.for([
  [['PHARMACY'], PHARMACY],
  [['HOSPITAL'], PHARMACY],
  [['OTHERS'], PHARMACY],
  [['WHOLESALER'], WHOLESALER],
  [['WHOLESALER', 'OTHERS'], WHOLESALER],
  [['WHOLESALER', 'PHARMACY'], `${WHOLESALER} G195`],
  [['WHOLESALER', 'HOSPITAL'], `${WHOLESALER} G195`],
] as const)('a supplier that serves %j gets the cases %s', ([endCustomers, cases]) => {
  expect(casesOf(planFor(endCustomers)).join(' ')).toBe(cases);
});

test('G110 verifies nine kinds of pack', () => {
  expect(stepsOf('G110').map((step) => [step.attempts[0]?.[0]?.scenario, outline(step)])).toEqual([
    ['ACTIVE', 'T1 G110: NMVS_SUCCESS, pack ACTIVE'],
    ['ACTIVE_DAY_ZERO', 'T2 G110: NMVS_SUCCESS, pack ACTIVE'],
    ['ACTIVE_SPECIAL_CHARACTERS', 'T3 G110: NMVS_SUCCESS, pack ACTIVE'],
    ['SUPPLIED_ELSEWHERE', 'T4 G110: NMVS_SUCCESS, pack INACTIVE, SUPPLIED'],
    ['EXPIRED', 'T5 G110: NMVS_SUCCESS, pack INACTIVE, EXPIRED'],
    ['RECALLED', 'T6 G110: NMVS_SUCCESS, pack INACTIVE, RECALLED'],
    ['WITHDRAWN', 'T7 G110: NMVS_SUCCESS, pack INACTIVE, WITHDRAWN'],
    ['UNKNOWN_SERIAL', 'T8 G110: NMVS_NC_PC_02, pack UNKNOWN'],
    ['UNKNOWN_PRODUCT', 'T9 G110: NMVS_NC_PC_01, pack UNKNOWN'],
  ]);
});

test.for([
  ['G120', 'G121', 'SUPPLIED'],
  ['G140', 'G141', 'EXPORTED'],
  ['G150', 'G151', 'SAMPLE'],
  ['G160', 'G161', 'FREESAMPLE'],
  ['G170', 'G171', 'LOCKED'],
] as const)('%s is undone with %s, and both are tried on another user’s pack', ([code, undo, reason]) => {
  expect(stepsOf(code).map(outline)).toEqual([
    `T1 ${code}: NMVS_SUCCESS, pack INACTIVE, ${reason}`,
    `T2 ${undo} after T1: NMVS_SUCCESS, pack ACTIVE`,
    `T3 ${code}: NMVS_NC_PCK_22, pack INACTIVE, ${reason}`,
    `T4 ${undo} after T3: NMVS_NC_PCK_21, pack INACTIVE, ${reason}`,
  ]);
});

test.for([
  ['G130', 'DESTROYED'],
  ['G180', 'STOLEN'],
] as const)('%s has no undo, so its pack is verified', ([code, reason]) => {
  expect(stepsOf(code).map(outline)).toEqual([
    `T1 ${code}: NMVS_SUCCESS, pack INACTIVE, ${reason}`,
    `T2 G110 after T1: NMVS_SUCCESS, pack INACTIVE, ${reason}`,
    `T3 ${code}: NMVS_NC_PCK_22, pack INACTIVE, SUPPLIED`,
  ]);
});

test.for([
  ['G115', 'G115 G188'],
  ['G125', 'G125 G188 G127 G188'],
  ['G135', 'G135 G188'],
  ['G145', 'G145 G188 G147 G188'],
  ['G155', 'G155 G188 G157 G188'],
  ['G165', 'G165 G188 G167 G188'],
  ['G175', 'G175 G188 G177 G188'],
  ['G185', 'G185 G188'],
  ['G195', 'G195 G196'],
] as const)('the bulk case %s has the operations %s', ([code, operations]) => {
  expect(stepsOf(code).map(({ operation }) => operation)).toEqual(operations.split(' '));
});

test('a same-batch bulk has ten packs, and its undo has the eight that succeeded', () => {
  const steps = stepsOf('G175');
  expect(steps.map(outline)).toEqual([
    'T1 G175: NMVS_SUCCESS, as the acknowledgement',
    'T2 G188 for T1: 8 × NMVS_SUCCESS, pack INACTIVE, LOCKED; 1 × NMVS_NC_PC_02, pack UNKNOWN; 1 × NMVS_NC_PCK_22, pack INACTIVE, SUPPLIED',
    'T3 G177 after T1: NMVS_SUCCESS, as the acknowledgement',
    'T4 G188 for T3: 8 × NMVS_SUCCESS, pack ACTIVE',
  ]);
  expect(serialsOf(steps[2]?.attempts[1])).toEqual(serialsOf(steps[0]?.attempts[1]).slice(0, 8));
});

test('the mixed bulk verifies, dispenses, undoes and destroys, and has one unknown pack', () => {
  expect(stepsOf('G195')[0]?.attempts[0]?.map(({ operation, scenario }) => `${operation} ${scenario}`)).toEqual([
    'G110 ACTIVE',
    'G120 ACTIVE',
    'G120 ACTIVE',
    'G121 ACTIVE',
    'G130 ACTIVE',
    'G110 UNKNOWN_SERIAL',
  ]);
});

test('each step has three attempts, and no pack is shared between two cases or two attempts', () => {
  expect(new Set(PLAN.map(({ attempts }) => attempts.length))).toEqual(new Set([3]));
  const owners = new Map<string, string>();
  for (const { testCase, attempts } of PLAN) {
    for (const [attempt, packs] of attempts.entries()) {
      const owner = `${testCase} ${attempt}`;
      for (const serial of serialsOf(packs)) {
        expect(owners.get(serial) ?? owner).toBe(owner);
        owners.set(serial, owner);
      }
    }
  }
});
