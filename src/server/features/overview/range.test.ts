import { expect, test } from 'vitest';
import { periodsOf, rangeOf } from './range.ts';

const NOW = new Date('2027-01-03T23:30:00Z');

test('by default the range has twelve weeks, and it cannot end before it starts', () => {
  expect(rangeOf({}, NOW)).toEqual({ from: '2026-10-12', to: '2027-01-03' });
  expect(periodsOf(rangeOf({ to: '2026-06-01' }, NOW)).starts).toHaveLength(12);
  expect(() => rangeOf({ from: '2027-01-04' }, NOW)).toThrow('03.01.2027');
});

test.each([
  ['2027-01-03', '2027-01-03', 'week', 1, '2026-12-28'],
  ['2027-01-03', '2027-01-04', 'week', 2, '2026-12-28'],
  ['2025-01-31', '2027-03-01', 'month', 27, '2025-01-01'],
  ['2000-06-01', '2027-01-01', 'year', 28, '2000-01-01'],
])('from %s to %s is divided by %s', (from, to, unit, count, first) => {
  const periods = periodsOf({ from, to });
  expect([periods.unit, periods.starts.length, periods.starts[0]]).toEqual([unit, count, first]);
});
