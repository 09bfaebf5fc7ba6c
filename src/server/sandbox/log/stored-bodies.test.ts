import { expect, test } from 'vitest';
import { readBodies, toStoredBodies } from './stored-bodies.ts';

const store = (request, response, isHidden = false) =>
  toStoredBodies({ isHidden, bodies: { request: Buffer.from(request), response: Buffer.from(response) } });

test('a stored call can still be read, so the dictionary has not changed', () => {
  expect(readBodies({ compressed: Buffer.from('SGrr1ru/Y1BAS2CGKClM4fBKgn4CANwSFh8=', 'base64') })).toEqual({
    request: '<ns1:UserId>SWS1</ns1:UserId> é',
    response: '<ns1:Reason>SUPPLIED</ns1:Reason>',
  });
});

test.each([
  ['an empty request', '', '<a/>', true],
  ['a NUL and other scripts', 'a\0б😀', 'ü\0', true],
  ['the largest that are compressed', 'x'.repeat(16_383), 'y', true],
  ['larger ones', 'x'.repeat(70_000), 'y', false],
])('bodies come back as they were: %s', (_, request, response, isCompressed) => {
  const stored = store(request, response);
  expect(stored.compressed !== null).toBe(isCompressed);
  expect(readBodies(stored)).toEqual({ request, response });
});

test('a hidden response is not among what a reader gets', () => {
  const stored = store('request', 'STOLEN', true);
  expect(readBodies(stored)).toEqual({ request: 'request', response: expect.stringContaining('is hidden') });
  expect(String(stored.hiddenResponse)).toBe('STOLEN');
});
