import fc from 'fast-check';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { formatDateTime } from './time.ts';
import { readTypedDay, readTypedTime } from './typed-time.ts';

beforeAll(() => vi.stubEnv('TZ', 'Europe/Brussels'));
afterAll(() => vi.unstubAllEnvs());

test.each([
  '05.01.2027 09:30',
  '5.1.2027 9:30',
  ' 5. 1. 2027   9.30 ',
  '05/01/2027, 09:30',
  '05-01-2027\u00a09h30',
  '2027-01-05T09:30',
  '2027-01-05 09:30:00',
])('%s is read in the reader’s time zone', (text) => {
  expect(readTypedTime(text)).toMatchObject({ start: new Date('2027-01-05T08:30Z'), hasClock: true });
});

test.each([
  '',
  '05.01',
  '05.01.27',
  '05.01.20277',
  '05.01.2027 9',
  '05.01.2027 09:3',
  '05.01.2027 24:00',
  '05.01.2027 09:60',
  '05.01.2027 09:30:60',
  '05.01.2027 9:30 pm',
  '31.04.2027 09:30',
  '01/25/2027',
  '28.03.2027 02:30',
])('“%s” is incomplete or does not exist', (text) => {
  expect(readTypedTime(text)).toBeUndefined();
});

test('a date without a time covers its whole day, also when the clocks change', () => {
  expect(readTypedTime('31.10.2027')).toEqual({
    start: new Date('2027-10-30T22:00Z'),
    end: new Date('2027-10-31T22:59:59.999Z'),
    hasClock: false,
  });
  expect(readTypedTime('31.10.2027 12:00').end).toEqual(new Date('2027-10-31T11:00:59.999Z'));
});

test('every time that a page shows can be typed back', () => {
  const times = fc.date({ min: new Date('2000-01-01'), max: new Date('2100-01-01'), noInvalidDate: true });
  fc.assert(
    fc.property(times, (time) => {
      expect(formatDateTime(readTypedTime(formatDateTime(time)).start)).toBe(formatDateTime(time));
    }),
    { seed: 1 },
  );
});

test('a day is the one that was typed, whatever the time zone', () => {
  expect(['1.3.2027', ' 01/03/2027 ', '2027-03-01'].map(readTypedDay)).toEqual(Array(3).fill('2027-03-01'));
  expect(['29.2.2027', '1.3.27', '1.3.2027 12:00'].map(readTypedDay)).toEqual(Array(3).fill(undefined));
});
