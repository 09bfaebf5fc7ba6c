import { expect, test } from 'vitest';
import { protocolSchema, RESULT_FIELDS, showValue } from './protocol.ts';

const testedAt = protocolSchema(false).shape.results.element.shape.testedAt;

test.each(['2026-12-25T23:30', '2026-12-25T23:30:15', '2026-12-25T23:30:15.250Z', '2026-12-26T01:30:00+02:00'])(
  'the time %s is accepted, and names the same minute',
  (time) => {
    expect(testedAt.parse(time)).toBe(time);
    expect(showValue(RESULT_FIELDS.testedAt, time, 'UTC')).toBe('25.12.2026 23:30 UTC');
  },
);

test('a time that is not complete is refused, and shown as it was typed', () => {
  expect(testedAt.safeParse('25.12.').success).toBe(false);
  expect(showValue(RESULT_FIELDS.testedAt, '25.12.')).toBe('25.12.');
});
