import { expect, test } from 'vitest';
import type { Protocol } from '../../../contract/protocol.ts';
import { applyEdits, type Section, withEdit, withReset } from './protocol-edits.ts';

function draftOf(results: Record<string, string>, earlierRole?: string): { protocol: Protocol; untouched: Protocol } {
  const untouched: Protocol = {
    testInfo: {},
    contact: {},
    results: Object.entries(results).map(([testCase, result]) => ({ testCase, result })),
    appendix: [],
  };
  return { untouched, protocol: { ...untouched, contact: { role: earlierRole } } };
}

test('a touched field stays with its test case, and the others follow the log', () => {
  const edits = withEdit(draftOf({ G110: 'fail', G120: 'fail' }), {}, 'results.1.comment', 'Slow');
  expect(applyEdits(draftOf({ G110: 'pass', G115: 'fail', G120: 'pass' }), edits).results).toMatchObject([
    { result: 'pass', comment: '' },
    { result: 'fail', comment: '' },
    { result: 'pass', comment: 'Slow' },
  ]);
});

test('a field that is changed back follows the log again', () => {
  const draft = draftOf({ G110: 'fail' });
  expect(withEdit(draft, withEdit(draft, {}, 'results.0.result', 'pass'), 'results.0.result', 'fail')).toEqual({});
});

test('a reset also removes the text of the previous submission, and only in its section', () => {
  const draft = draftOf({ G110: 'pass' }, 'Test lead');
  const afterReset = (sections?: Section[]): unknown[] => {
    const { contact, recommendations } = applyEdits(draft, withReset(draft, { recommendations: 'None' }, sections));
    return [contact.role, recommendations];
  };
  expect(afterReset(['contact'])).toEqual(['', 'None']);
  expect(afterReset(['recommendations'])).toEqual(['Test lead', '']);
  expect(afterReset()).toEqual(['', '']);
});

test('an answer stays with its question when the questions change', () => {
  const asking = (...ids: string[]): ReturnType<typeof draftOf> => {
    const protocol = { ...draftOf({}).protocol, answers: ids.map((id) => ({ id })) };
    return { protocol, untouched: protocol };
  };
  const edits = withEdit(asking('hosting', 'support'), {}, 'answers.1.answer', 'In French');
  expect(applyEdits(asking('support', 'sites'), edits).answers).toEqual([
    { id: 'support', answer: 'In French' },
    { id: 'sites', answer: '' },
  ]);
  expect(withReset(asking('support'), edits, ['testInfo', 'answers'])).toEqual({});
});
