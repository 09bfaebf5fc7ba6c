import { expect, test } from 'vitest';
import { decide } from './decide.ts';
import { labelOf } from './label.ts';
import { operationOf, type Version } from './operations.ts';
import { type Scenario, standardScenarios } from './scenarios.ts';
import { type Issuer, issueBatches, issuePack } from './test-data.ts';

function seededIssuer(): Issuer {
  let state = 2019;
  function random(bound: number): number {
    state = (state * 48_271) % 2_147_483_647;
    return state % bound;
  }
  return { random, now: new Date('2027-03-15T12:00:00Z') };
}

/** Issues a pack of this scenario, and sends the values on its label. */
function ask(operation: string, scenario: Scenario, version: Version = 'v5'): string {
  const issuer = seededIssuer();
  const ofSet = issueBatches(issuer);
  const { heldBatchId, decommissioning, ...label } = issuePack(scenario, 0, ofSet, issuer);
  const batches = Object.values(ofSet).filter(({ productCode }) => productCode === label.productCode);
  const batch = batches.find(({ batchId }) => batchId === heldBatchId);
  const request = { ...labelOf(label, batches), operation, clientTrxId: 'this' };
  const { code, state, reason, alert } = decide(
    { request, operation: operationOf(operation), version, userId: 'ME', role: 'ALL' },
    { batches, pack: batch && { batch, decommissioning } },
    issuer.now,
  );
  return [code.replace('NMVS_', ''), state, reason, alert && 'alert'].filter(Boolean).join(' ');
}

test.for<[Scenario, string]>([
  ['ACTIVE', 'SUCCESS ACTIVE'],
  ['ACTIVE_DAY_ZERO', 'SUCCESS ACTIVE'],
  ['ACTIVE_SPECIAL_CHARACTERS', 'SUCCESS ACTIVE'],
  ['SUPPLIED_ELSEWHERE', 'SUCCESS INACTIVE SUPPLIED'],
  ['LOCKED_ELSEWHERE', 'SUCCESS INACTIVE LOCKED'],
  ['SUPPLIED_LONG_AGO', 'SUCCESS INACTIVE SUPPLIED'],
  ['DESTROYED', 'SUCCESS INACTIVE DESTROYED'],
  ['STOLEN', 'SUCCESS INACTIVE STOLEN'],
  ['EXPIRED', 'SUCCESS INACTIVE EXPIRED'],
  ['RECALLED', 'SUCCESS INACTIVE RECALLED'],
  ['WITHDRAWN', 'SUCCESS INACTIVE WITHDRAWN'],
  ['INTERMARKET', 'SUCCESS ACTIVE'],
  ['PPN', 'SUCCESS ACTIVE'],
  ['NHRN', 'SUCCESS ACTIVE'],
  ['UNKNOWN_PRODUCT', 'NC_PC_01 UNKNOWN'],
  ['UNKNOWN_BATCH', 'FE_LOT_03 UNKNOWN alert'],
  ['UNKNOWN_SERIAL', 'NC_PC_02 UNKNOWN alert'],
  ['WRONG_BATCH', 'FE_LOT_13 UNKNOWN alert'],
  ['WRONG_EXPIRY', 'FE_LOT_12 UNKNOWN alert'],
])('a verify of a new %s pack answers %s in both versions', ([scenario, expected]) => {
  expect([ask('G110', scenario, 'v4'), ask('G110', scenario, 'v5')]).toEqual([expected, expected]);
});

test.for<[Scenario, string, string]>([
  ['SUPPLIED_ELSEWHERE', 'G121', 'NC_PCK_21 INACTIVE SUPPLIED alert'],
  ['SUPPLIED_LONG_AGO', 'G121', 'NC_PCK_20 INACTIVE SUPPLIED alert'],
  ['INTERMARKET', 'G115', 'NC_PC_01 UNKNOWN'],
])('a new %s pack answers %s with %s', ([scenario, operation, expected]) => {
  expect(ask(operation, scenario)).toBe(expected);
});

test('an invented PPN holds a valid PZN that starts with 9, and its batch has only the allowed characters', () => {
  const issuer = seededIssuer();
  for (let sets = 0; sets < 200; sets += 1) {
    const { productCode, batchId } = issueBatches(issuer).ppn;
    const weighted = [...productCode.slice(2, 9)].map((digit, index) => Number(digit) * (index + 1));
    expect(productCode).toMatch(new RegExp(`^119\\d{6}${weighted.reduce((a, b) => a + b) % 11}\\d\\d$`));
    expect(batchId).toMatch(/^[\dA-Z_-]{1,20}$/);
  }
});

test('programs find each scenario at a fixed position', () => {
  const scenarios = standardScenarios(21);
  expect([19, 20, 51, 52, 54, 56].map((position) => scenarios[position]).join()).toBe(
    'ACTIVE,ACTIVE_DAY_ZERO,WRONG_EXPIRY,PPN,NHRN,ACTIVE',
  );
});
