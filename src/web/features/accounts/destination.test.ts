import { expect, test } from 'vitest';
import { safeDestination } from './destination.ts';

const destination = (wanted) => safeDestination(wanted, '/portal', 'https://portal.example');

test('a path on this site keeps its query', () => {
  expect(destination('/portal/testing?set=1&search=a%26b#x')).toBe('/portal/testing?set=1&search=a%26b#x');
});

test.each([
  undefined,
  '/login',
  '/login?destination=/x',
  'https://other.example/',
  '//other.example',
  '/\\other.example',
  '/\t/other.example',
  '/.//other.example',
  'javascript:alert(1)',
  '//',
])('%j leads to the fallback', (wanted) => {
  expect(destination(wanted)).toBe('/portal');
});
