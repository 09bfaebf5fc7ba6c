import { expect, test, vi } from 'vitest';
import { LiveEvents } from './live.ts';

test('a stream of events reaches a listener four times a second, the last one included', ({ onTestFinished }) => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const live = new LiveEvents();
  const heard = [];
  live.subscribe('supplier', (topics) => heard.push(topics));
  for (let elapsed = 0; elapsed < 1000; elapsed += 10) {
    live.receive([['supplier', elapsed === 990 ? 'packs' : 'log']]);
    vi.advanceTimersByTime(10);
  }
  expect(heard).toEqual([['log'], ['log'], ['log'], ['log', 'packs']]);
});

test('an event reaches its own audience, or everyone, until the listener leaves', ({ onTestFinished }) => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const live = new LiveEvents();
  const heard = [];
  const [leave] = ['one', 'one', 'other'].map((audience, index) =>
    live.subscribe(audience, (topics) => heard.push(`${index}: ${topics}`)),
  );
  leave();
  live.receive([
    ['one', 'log'],
    ['everyone', 'site'],
  ]);
  vi.runAllTimers();
  expect(heard).toEqual(['1: log,site', '2: site']);
});
