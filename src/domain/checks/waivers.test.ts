import { expect, test } from 'vitest';
import { covers, describePlace, notWaivedParts, shortcomingsOf, waivablePlaces } from './waivers.ts';

const steps = (prefix, ...verdicts) => verdicts.map((verdict, index) => ({ step: `${prefix}${index + 1}`, verdict }));
const grading = {
  cases: [
    { testCase: 'G110', verdict: 'PASSED', steps: steps('T', 'PASSED') },
    { testCase: 'G120', verdict: 'FAILED', steps: steps('T', 'PASSED', 'FAILED', 'NOT_RUN') },
  ],
  checks: [
    { check: 'ANSWERS', verdict: 'FAILED', steps: steps('A', 'PASSED', 'FAILED') },
    { check: 'CREDENTIALS', verdict: 'INCOMPLETE', steps: [] },
  ],
};
const waivers = (...names) => names.map((name) => name.split(' ')).map(([testCase, step]) => ({ testCase, step }));
const UNMET = ['The required check ANSWERS has not passed.', 'G110 used interface version v4.'];

test.each([
  [[], ['G120 T2', 'G120 T3', 'ANSWERS', 'ANSWERS A2', 'CREDENTIALS']],
  [
    ['G120 T2', 'ANSWERS'],
    ['G120 T3', 'CREDENTIALS'],
  ],
  [
    ['ANSWERS A2', 'CREDENTIALS'],
    ['G120 T2', 'G120 T3'],
  ],
])('after waiving %j, %j can be waived', (given, open) => {
  expect(waivablePlaces(grading, waivers(...given)).map(describePlace)).toEqual(open);
});

test('a waiver excuses only what it names', () => {
  const shortcomings = (...names) => shortcomingsOf(grading, UNMET, waivers(...names));
  expect(shortcomings('G120 T2')).toEqual(['This run has not passed.', ...UNMET]);
  expect(shortcomings('G120 T2', 'G120 T3')).toEqual(UNMET);
  expect(shortcomings('G120 T2', 'G120 T3', 'ANSWERS A2')).toEqual([UNMET[1]]);
  expect(notWaivedParts(grading, waivers('G120 T2', 'ANSWERS'))).toEqual(['G120', 'CREDENTIALS']);
});

test.each([
  ['ANSWERS', 'ANSWERS A2', true],
  ['ANSWERS A2', 'ANSWERS A2', true],
  ['ANSWERS A2', 'ANSWERS', false],
  ['G120 T2', 'G120 T3', false],
  ['G120 T2', 'G110 T2', false],
])('whether a waiver of %s covers %s: %s', (waiver, place, isCovered) => {
  expect(covers(...waivers(waiver, place))).toBe(isCovered);
});
