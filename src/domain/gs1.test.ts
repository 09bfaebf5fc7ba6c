import { expect, test } from 'vitest';
import { gtinCheckDigit, isExpired, toUsDate } from './gs1.ts';

test('the check digit matches GS1’s own example', () => {
  expect(gtinCheckDigit('0952123454321')).toBe('3');
});

test.each([
  ['290315', '2029-03-15T23:59:59.999Z'],
  ['280200', '2028-02-29T23:59:59.999Z'],
  ['291200', '2029-12-31T23:59:59.999Z'],
])('a pack marked %s is valid until %s', (expiry, lastMoment) => {
  expect(isExpired(expiry, new Date(lastMoment))).toBe(false);
  expect(isExpired(expiry, new Date(Date.parse(lastMoment) + 1))).toBe(true);
});

test('day 00 is the month’s last day in the spreadsheet’s column', () => {
  expect([toUsDate('291100'), toUsDate('290305')]).toEqual(['11/30/29', '03/05/29']);
});
