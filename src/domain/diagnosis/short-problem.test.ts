import { expect, test } from 'vitest';
import { shortProblem } from './short-problem.ts';

test.each([
  ['Line 1, column 9: G110Request/Body/Pack/@sn is "a/b c". Allowed: x.', 'Pack/@sn is "a/b c". Allowed: x.'],
  ['Line 1, column 9: G115Request/Body/Packs/Pack[7]/@sn is "".', 'Pack[7]/@sn is "".'],
  ['Line 1, column 9: G110Request/Body/Product/Batch/Id is "".', 'Batch/Id is "".'],
  ['Line 1, column 9: G110Request/Body/Product/Batch/ExpDate is "1".', 'ExpDate is "1".'],
  ['Line 3, column 1: unclosed tag: t:Body.', 'Unclosed tag: t:Body.'],
])('%s', (detail, expected) => {
  expect(shortProblem(detail)).toBe(expected);
});
