import { expect, test, vi } from 'vitest';
import { CommitUnknownError } from '../../platform/transact.ts';
import { GroupCommit } from './group-commit.ts';

/** An item's first letter is its key. The key `b` is busy until `free` is called, and `hangs` holds its group as long. */
function startQueue(failure) {
  const groups = [];
  let free;
  const freed = new Promise((resolve) => {
    free = resolve;
  });
  const queue = new GroupCommit(
    async (byKey, ifBusy) => {
      const items = [...byKey.values()].flat();
      groups.push(`${ifBusy}: ${items.join(' ')}`);
      if (items.includes('x-bad')) throw failure;
      if (items.some((item) => item.endsWith('hangs')) || (ifBusy === 'wait' && byKey.has('b'))) await freed;
      const locked = [...byKey].filter(([key]) => key !== 'b' || ifBusy === 'wait');
      return new Map(locked.map(([key, own]) => [key, own.map((item) => item.toUpperCase())]));
    },
    (item) => (item.endsWith('large') ? 600_000 : 1),
  );
  const send = (...items) => Promise.all(items.map((item) => queue.submit(item[0], item).catch(() => 'failed')));
  return { groups, send, free };
}

test('what arrives during a transaction shares the next one, whatever its key', async () => {
  const { groups, send } = startQueue();
  expect(await send('x1', 'x2', 'y1', 'z1', 'x3')).toEqual(['X1', 'X2', 'Y1', 'Z1', 'X3']);
  expect(groups).toEqual(['skip: x1', 'skip: y1 z1 x2 x3']);
});

test('a busy key waits alone, and keeps its order', async () => {
  const { groups, send, free } = startQueue();
  const busy = send('b1', 'b2');
  expect(await send('x1', 'y1')).toEqual(['X1', 'Y1']);
  expect(groups).toEqual(['skip: b1', 'wait: b1', 'skip: x1 y1']);
  free();
  expect(await busy).toEqual(['B1', 'B2']);
  expect(groups.slice(3)).toEqual(['skip: b2', 'wait: b2']);
});

test('transactions that hang hold back only their own keys, however many they are', async ({ onTestFinished }) => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => void vi.useRealTimers());
  const { send, free } = startQueue();
  const hanging = [];
  for (const key of 'hijkl') {
    hanging.push(send(`${key}-hangs`, `${key}2`));
    await vi.advanceTimersByTimeAsync(2000);
  }
  expect(await send('x1')).toEqual(['X1']);
  free();
  expect((await Promise.all(hanging))[0]).toEqual(['H-HANGS', 'H2']);
});

const WITH_ONE_BAD = ['a1', 'x1', 'x-bad', 'x2', 'y1'];

test('after a rollback a bad item fails no other', async () => {
  const { send } = startQueue(new Error('rolled back'));
  expect(await send(...WITH_ONE_BAD)).toEqual(['A1', 'X1', 'failed', 'X2', 'Y1']);
  expect(await send('x3')).toEqual(['X3']);
});

test('a commit of unknown outcome is never repeated', async () => {
  const { groups, send } = startQueue(new CommitUnknownError());
  expect(await send(...WITH_ONE_BAD)).toEqual(['A1', 'failed', 'failed', 'failed', 'failed']);
  expect(groups).toEqual(['skip: a1', 'skip: x1 x-bad x2 y1']);
});

test('a group ends once it holds a mebibyte, and the keys that it left out come first in the next', async () => {
  const { groups, send } = startQueue();
  await send('a1', 'x-large', 'x1', 'x-large', 'x2', 'y1');
  expect(groups).toEqual(['skip: a1', 'skip: x-large x1 x-large', 'skip: y1 x2']);
});
