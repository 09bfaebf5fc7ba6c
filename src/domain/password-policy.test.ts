import { expect, test } from 'vitest';
import { unmetPasswordRules } from './password-policy.ts';

test.for(['Abcde-12', 'N3w&<good>pass', 'Aaa-11-aa', 'Żółć żółć ٣', 'Ab1-🙂🙃🙂🙃'])(
  '%s meets the policy',
  (password) => {
    expect(unmetPasswordRules(password)).toEqual([]);
  },
);

test.for([
  ['Abcd-12', 'At least 8 characters'],
  ['Ab1-🙂🙃🙂', 'At least 8 characters'],
  ['abcde-12', 'An upper-case letter'],
  ['ABCDE-12', 'A lower-case letter'],
  ['Abcde-fg', 'A number'],
  ['Abcdeü12', 'A special character or symbol'],
  ['Abcd-111', 'No character three times in a row'],
  ['Abcd1🙂🙂🙂', 'No character three times in a row'],
] as const)('%s fails only the rule "%s"', ([password, rule]) => {
  expect(unmetPasswordRules(password)).toEqual([rule]);
});

test('an empty password meets none of the six rules', () => {
  expect(unmetPasswordRules('')).toHaveLength(6);
});
