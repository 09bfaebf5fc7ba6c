import { expect, test } from 'vitest';
import { CommitUnknownError } from '../../platform/transact.ts';
import { GroupCommit } from './group-commit.ts';

async function run(items, failure) {
  const groups = [];
  const queue = new GroupCommit(
    async (key, group) => {
      groups.push(`${key}: ${group.join(' ')}`);
      if (group.includes('bad')) throw failure;
      return group.map((item) => item.toUpperCase());
    },
    (item) => (item === 'large' ? 600_000 : 1),
  );
  const results = await Promise.all(items.map(([key, item]) => queue.submit(key, item).catch(() => 'failed')));
  return { groups, results };
}

test('what arrives during one key’s transaction goes into its next, and keys do not mix', async () => {
  const { groups, results } = await run([
    ['x', 'a'],
    ['x', 'b'],
    ['y', 'c'],
    ['x', 'd'],
  ]);
  expect(groups).toEqual(['x: a', 'y: c', 'x: b d']);
  expect(results).toEqual(['A', 'B', 'C', 'D']);
});

const WITH_ONE_BAD = ['a', 'b', 'bad', 'c'].map((item) => ['x', item]);

test('after a rollback each item is tried alone', async () => {
  expect((await run(WITH_ONE_BAD, new Error('rolled back'))).results).toEqual(['A', 'B', 'failed', 'C']);
});

test('a commit of unknown outcome is never repeated', async () => {
  expect(await run(WITH_ONE_BAD, new CommitUnknownError())).toEqual({
    groups: ['x: a', 'x: b bad c'],
    results: ['A', 'failed', 'failed', 'failed'],
  });
});

test('a group ends once it holds a mebibyte', async () => {
  const { groups } = await run(['a', 'large', 'b', 'large', 'c'].map((item) => ['x', item]));
  expect(groups).toEqual(['x: a', 'x: large b large', 'x: c']);
});
