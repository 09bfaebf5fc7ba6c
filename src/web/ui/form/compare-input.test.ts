import { expect, test } from 'vitest';
import { changedLines, findDifferences, isSameInput, mergeInput } from './compare-input.ts';

test('an emptied field is no change, but a tick, a file and a list entry are', () => {
  expect(isSameInput({ a: '', b: { c: null }, d: [] }, {})).toBe(true);
  expect(isSameInput({ a: true }, {})).toBe(false);
  expect(isSameInput({ a: new Blob([]) }, {})).toBe(false);
  expect(isSameInput({ a: ['be'] }, { a: ['be', 'pt'] })).toBe(false);
});

test('a merge keeps what the user typed, and takes the colleague’s other changes', () => {
  const opened = { title: 'Old', text: 'Old', isPublished: true, phone: '1', note: 'Old' };
  const stored = { title: 'Theirs', text: 'Old', isPublished: false, note: 'Same' };
  const typed = { title: 'Mine', text: '', isPublished: true, phone: '1', note: 'Same' };
  expect(mergeInput(opened, stored, typed)).toEqual({ title: 'Mine', text: '', isPublished: false, note: 'Same' });
  expect(findDifferences(opened, stored, typed)).toEqual([
    { name: 'title', before: 'Old', now: 'Theirs', isContested: true },
    { name: 'isPublished', before: true, now: false, isContested: false },
    { name: 'phone', before: '1', now: undefined, isContested: false },
    { name: 'note', before: 'Old', now: 'Same', isContested: false },
  ]);
});

test.each([
  ['a\nb\nc', 'a\nx\ny\nc', ['b', 'x\ny']],
  ['a\na', 'a\na\na', ['', 'a']],
  ['a\nb', 'b\na', ['a\nb', 'b\na']],
  ['a\n1\n2\n3\n4\n5\n6\n7\nb', 'x\n1\n2\n3\n4\n5\n6\n7\ny', ['a\n1\n…\n6\n7\nb', 'x\n1\n…\n6\n7\ny']],
  ['one', 'two', ['one', 'two']],
])('only the changed part of %j and %j is shown', (before, now, expected) => {
  expect(changedLines(before, now)).toEqual(expected);
});
