import { expect, test } from 'vitest';
import { TelemetryQueue } from './telemetry.ts';

test('the queue keeps the ten newest events until they are acknowledged', () => {
  const queue = new TelemetryQueue();
  const names = (batch) => batch.events.map(({ name }) => name).join('');
  for (const name of 'abcdefghijkl') queue.add('analytics_event', name);
  const lost = queue.nextBatch();
  const again = queue.nextBatch();
  expect([names(lost), names(again)]).toEqual(['cdefghijkl', 'cdefghijkl']);
  queue.add('sws_login', 'm');
  queue.acknowledge(again.batch);
  const last = queue.nextBatch();
  expect(names(last)).toBe('m');
  queue.acknowledge(last.batch);
  expect(queue.nextBatch()).toBeUndefined();
});
