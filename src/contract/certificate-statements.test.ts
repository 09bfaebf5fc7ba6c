import { expect, test } from 'vitest';
import { describeInterfaceVersions, safetyWarningOf, statementsOf } from './certificate-statements.ts';

const CLAIMS = { countryName: 'Belgium', verdict: 'PASSED' };

test('only a passed check makes a claim, and the others say what was not shown', () => {
  const [cases, answers, labels, recovery, credentials] = statementsOf({
    ...CLAIMS,
    requiredChecks: ['ANSWERS', 'LABELS'],
    checks: [
      { check: 'ANSWERS', verdict: 'PASSED' },
      { check: 'LABELS', verdict: 'FAILED' },
      { check: 'RECOVERY', verdict: 'INCOMPLETE' },
    ],
  });
  expect([cases, answers, labels, recovery, credentials].map((statement) => statement?.label)).toEqual([
    'Passed',
    'Passed',
    'Failed',
    'Not completed',
    'Not completed',
  ]);
  expect(answers?.text).toContain('rests on the report of the supplier’s tester');
  expect(labels?.text).toMatch(/failed this check.*does not show.*Belgium required it/);
  expect(recovery?.text).toMatch(/not run, or not finished.*does not show.*Belgium did not require it/);
});

test.each([undefined, []])('with the checks %j, a certificate says that they were not part of it', (checks) => {
  expect(statementsOf({ ...CLAIMS, checks })).toMatchObject([
    { outcome: 'PASSED' },
    { outcome: 'ABSENT', text: expect.stringContaining('not part of it') },
  ]);
});

test.each(['FAILED', 'INCOMPLETE'])('test cases with the verdict %s are not called passed', (verdict) => {
  expect(statementsOf({ ...CLAIMS, verdict })[0]).toMatchObject({
    outcome: verdict,
    text: expect.stringContaining('Not every step'),
  });
});

test.each([
  [['v4', 'v5'], 'Tested with v4 and v5'],
  [[], 'None was tested'],
  [undefined, 'Not recorded in this certificate'],
])('the interface versions %j read %j', (interfaceVersions, text) => {
  expect(describeInterfaceVersions({ interfaceVersions })).toBe(text);
});

test('the warning about safety is left out only if ANSWERS has passed', () => {
  expect(safetyWarningOf({ ...CLAIMS, checks: [{ check: 'ANSWERS', verdict: 'PASSED' }] })).toBeUndefined();
  expect(safetyWarningOf({ ...CLAIMS, checks: [{ check: 'ANSWERS', verdict: 'FAILED' }] })).toContain('does not show');
  expect(safetyWarningOf({ ...CLAIMS, checks: [{ check: 'LABELS', verdict: 'PASSED' }] })).toContain('does not show');
  expect(safetyWarningOf(CLAIMS)).toContain('does not show');
});
