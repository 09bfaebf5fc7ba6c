import { expect, test } from 'vitest';
import { describeDetails } from './describe-details.ts';

test.each([
  [{ ip: '192.0.2.1', secondFactor: 'app' }, 'IP address: 192.0.2.1 · Second factor: app'],
  [{ title: 'camelCase stays', isPublished: false }, 'Published: no · Title: camelCase stays'],
  [{ role: 'REVIEWER', countries: ['be', 'pt'], staffId: '1' }, 'Countries: be, pt · Role: Reviewer'],
  [{ value: { startsAt: 'noon', endsAt: null }, countries: [] }, 'Value: (Starts at: noon)'],
])('%j is shown in words', (details, text) => expect(describeDetails(details)).toBe(text));
