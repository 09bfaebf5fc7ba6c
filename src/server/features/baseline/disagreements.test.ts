import { expect, test } from 'vitest';
import { disagreements } from './disagreements.ts';
import type { Evidence } from './evidence.ts';

function isFlagged(productVersion: string, softwareVersion: string): boolean {
  const evidence = { protocol: null, grading: { cases: [] }, calls: [{ softwareVersion }], productVersion };
  return disagreements(evidence as unknown as Evidence).length > 0;
}

test.each([
  ['1.0', '1.0'],
  ['1.0', ' 1.0 '],
  ['1.0', ''],
  ['2026.12.15-rc1', '2026.12.15'],
  ['2026.12.1501', '2026.12.15'],
  ['2026.12.1501', '2026.12'],
  ['2026.12.1 build 7', '2026.12.1 '],
  ['4.2.1-beta.12', '4.2.1'],
  ['Έκδοση 2026.1', 'Έκδοση 202'],
])('version %j agrees with calls that report %j', (version, reported) => {
  expect(isFlagged(version, reported)).toBe(false);
});

test.each([
  ['1.0', '0.9'],
  ['1.0.1', '1.0'],
  ['1.0-beta', '1.0'],
  ['2026.12.15-rc1', '2026.12.16'],
  ['2026.12.15-rc1', '2026.12.1'],
  ['4.2.1-beta.12', '4.2'],
])('version %j disagrees with calls that report %j', (version, reported) => {
  expect(isFlagged(version, reported)).toBe(true);
});
