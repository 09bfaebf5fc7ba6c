import { expect, test } from 'vitest';
import { credentialsRules } from './credentials.ts';
import { watchCall } from './credentials-watch.ts';

const plan = { userId: 'SWS1', startedAfterCall: 10 };
const call = (operation, code = 'SUCCESS', changes = {}) => ({ operation, returnCode: `NMVS_${code}`, ...changes });
const using = (passwordFromCall, certificateFromCall = null) =>
  call('G110', 'SUCCESS', { usedCredentials: { passwordFromCall, certificateFromCall } });

/** The first call has the number 11. */
function grade(calls, given = plan) {
  const progress = credentialsRules.start(given);
  for (const [index, sent] of calls.entries()) {
    const number = 11 + index;
    credentialsRules.record(given, progress, { number, nmvsTrxId: `call${number}`, userId: 'SWS1', ...sent });
  }
  return credentialsRules.steps(given, progress);
}
const verdicts = (...given) => grade(...given).map(({ verdict }) => verdict);

const CORRECT = [call('G445'), call('G482'), call('G483'), call('G615'), using(11, 14)];
const NONE = ['NOT_RUN', 'NOT_RUN', 'NOT_RUN'];

test('each step cites the two calls that pass it, and later calls change nothing', () => {
  const later = [call('G110', 'FE_AU_01'), call('G483', 'NC_PMS_23'), call('G615', 'FE_PKI_07')];
  expect(grade([...CORRECT, ...later])).toMatchObject([
    { step: 'C1', verdict: 'PASSED', nmvsTrxIds: ['call11', 'call15'] },
    { step: 'C2', verdict: 'PASSED', nmvsTrxIds: ['call12', 'call13'] },
    { step: 'C3', verdict: 'PASSED', nmvsTrxIds: ['call14', 'call15'] },
  ]);
});

test('only the chosen user’s calls after the start count', () => {
  expect(verdicts(CORRECT, {})).toEqual(NONE);
  expect(verdicts(CORRECT, { ...plan, userId: 'SWS2' })).toEqual(NONE);
  expect(verdicts(CORRECT, { ...plan, startedAfterCall: 14 })).toEqual(NONE);
});

test('credentials from the portal, or from before the start, pass nothing', () => {
  expect(verdicts([call('G445'), call('G615'), using(null, null), using(3, 4)])).toEqual(NONE);
});

test('an answer that a condition chose passes nothing', () => {
  expect(verdicts(CORRECT.map((sent) => ({ ...sent, answerWasSimulated: true })))).toEqual(NONE);
});

test.each([
  [0, [call('G445', 'FE_PMS_04')], /password policy/],
  [0, [call('G445'), call('G110', 'FE_AU_01')], /did not use the new one/],
  [1, [call('G483'), call('G482')], /had not loaded/],
  [1, [call('G482', 'SUCCESS', { replyWasLost: true }), call('G483')], /had not loaded/],
  [2, [call('G615', 'FE_PKI_07')], /start the check again/],
])('a failed step says why, case %#', (index, calls, reason) => {
  expect(grade(calls)[index]).toMatchObject({ verdict: 'FAILED', actual: expect.stringMatching(reason) });
});

test('a call that was under way during G445 does not stop a pass', () => {
  expect(verdicts([call('G445'), call('G110', 'FE_AU_01'), using(11)])[0]).toBe('PASSED');
});

test('a run’s log gets only the calls of its open steps', () => {
  const run = { setId: 'set', startedAfterCall: 10, openSteps: ['C1', 'C3'] };
  const matters = (sent) => watchCall(run, sent).matters;
  expect([call('G445'), call('G615', 'FE_PKI_07'), call('G110', 'FE_AU_01')].map(matters)).toEqual([true, true, true]);
  expect([call('G482'), using(null), using(10, 10)].map(matters)).toEqual([false, false, false]);
  expect(watchCall(run, using(11))).toEqual({ matters: true, openSteps: ['C3'] });
});
