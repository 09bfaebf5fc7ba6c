import { expect, test } from 'vitest';
import { describeEnding, endingVersions, versionsOf, withCall } from './versions-in-use.ts';

const day = (number) => new Date(Date.UTC(2027, 0, number));

test('a version counts until the supplier has gone on without it for 14 days', () => {
  const both = withCall(withCall({}, 'v4', day(1)), 'v5', day(15));
  expect(versionsOf(both)).toEqual(['v4', 'v5']);
  expect(versionsOf(withCall(both, 'v5', day(16)))).toEqual(['v5']);
  expect(versionsOf(withCall(both, 'v4', day(300)))).toEqual(['v4']);
});

test('a version is ending if it has a last day, or is not listed', () => {
  const describe = (interfaceVersions, now) =>
    endingVersions(['v4', 'v5'], { interfaceVersions }).map((ending) => describeEnding(ending, now));
  const ending = [{ version: 'v4', endsOn: '2027-01-10' }, { version: 'v5' }];
  expect(describe(ending, day(10))).toEqual(['v4 ends on 10.01.2027']);
  expect(describe(ending, day(11))).toEqual(['v4 ended on 10.01.2027']);
  expect(describe([{ version: 'v5' }], day(1))).toEqual(['v4 is not accepted']);
});
