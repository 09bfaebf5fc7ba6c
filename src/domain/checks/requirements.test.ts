import { expect, test } from 'vitest';
import {
  DEFAULT_REQUIREMENTS,
  describeUnmet,
  type JudgedRun,
  lastAcceptedDay,
  type Requirements,
  unmetRequirements,
} from './requirements.ts';

const NOW = new Date('2027-03-01T12:00Z');
const NOTHING = { checks: [], interfaceVersions: [], questions: [] };

const RUN: JudgedRun = {
  grading: {
    cases: [
      { testCase: 'G110', steps: [{ nmvsTrxId: 'new' }, {}] },
      { testCase: 'G120', steps: [{ nmvsTrxId: 'new' }, { nmvsTrxId: 'old' }] },
    ],
    checks: [
      { check: 'ANSWERS', verdict: 'PASSED', steps: [{ nmvsTrxIds: ['new'] }] },
      { check: 'LABELS', verdict: 'FAILED', steps: [{ nmvsTrxIds: ['unreadable'] }] },
      { check: 'RECOVERY', verdict: 'PASSED', steps: [{ nmvsTrxIds: ['old', 'new'] }] },
    ],
  },
  calls: [
    { nmvsTrxId: 'new', version: 'v5' },
    { nmvsTrxId: 'old', version: 'v4' },
    { nmvsTrxId: 'unreadable', version: null },
  ],
};

const unmetOf = (changes: Partial<Requirements>, at = NOW, run = RUN) =>
  unmetRequirements({ ...DEFAULT_REQUIREMENTS, ...changes }, run, at);

test('by default, ANSWERS is enough in either version, and a baseline from before the checks needs nothing', () => {
  expect(unmetOf({})).toEqual(NOTHING);
  expect(unmetRequirements(null, { grading: { cases: [], checks: [] }, calls: [] }, NOW)).toEqual(NOTHING);
});

test('a required check is missing if it failed, or if the run does not have it', () => {
  expect(unmetOf({ checks: ['ANSWERS', 'LABELS', 'CREDENTIALS'] }).checks).toEqual(['LABELS', 'CREDENTIALS']);
});

test('a version that is not accepted names only the cases and checks that used it', () => {
  expect(describeUnmet(unmetOf({ interfaceVersions: [{ version: 'v5' }] }))).toEqual([
    'G120, RECOVERY used interface version v4, which the country does not accept.',
  ]);
});

test('a version is accepted to the end of its last day in UTC', () => {
  const ending: Partial<Requirements> = {
    interfaceVersions: [{ version: 'v4', endsOn: '2027-03-01' }, { version: 'v5' }],
  };
  expect(unmetOf(ending, new Date('2027-03-01T23:59:59.999Z'))).toEqual(NOTHING);
  expect(describeUnmet(unmetOf(ending, new Date('2027-03-02T00:00Z')))).toEqual([
    'G120, RECOVERY used interface version v4, which the country accepted only until 01.03.2027.',
  ]);
});

test('only a required question without an answer is missing', () => {
  const questions = ['answered', 'empty', 'absent', 'optional'].map((id) => ({
    id,
    text: id,
    required: id !== 'optional',
  }));
  const answers = [{ id: 'answered', answer: 'Yes' }, { id: 'empty' }];
  expect(unmetOf({ questions }, NOW, { ...RUN, answers }).questions.map(({ id }) => id)).toEqual(['empty', 'absent']);
});

test('there is a last accepted day only if every version ends', () => {
  const lastDay = (endsOn?: string): string | undefined =>
    lastAcceptedDay({
      interfaceVersions: [
        { version: 'v4', endsOn: '2028-01-01' },
        { version: 'v5', endsOn },
      ],
    });
  expect([lastDay(), lastDay('2027-12-31'), lastDay('2030-06-30')]).toEqual([undefined, '2028-01-01', '2030-06-30']);
});
