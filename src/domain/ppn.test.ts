import { expect, test } from 'vitest';
import { hasWrongPpnCheckDigits, ppnOf, pznCheckDigit, pznOf } from './ppn.ts';

test('the check digits match the published example', () => {
  expect([ppnOf('03752864'), pznOf('110375286414'), pznCheckDigit('0375286')]).toEqual([
    '110375286414',
    '03752864',
    '4',
  ]);
});

test('every PPN has 12 digits, and only one pair of check digits is right', () => {
  for (let pzn = 90_000_000; pzn < 90_000_100; pzn += 1) {
    const candidates = Array.from({ length: 100 }, (_, check) => `11${pzn}${String(check).padStart(2, '0')}`);
    expect(candidates.filter((code) => !hasWrongPpnCheckDigits(code))).toEqual([ppnOf(String(pzn))]);
  }
});
