import { expect, test } from 'vitest';
import { Announcer } from './announcer.ts';

/** Two instances on one channel, which a sender hears too. */
function twoInstances({ failures = 0 } = {}) {
  const heard = [[], []];
  const sent = [];
  const instances = heard.map(
    (own) =>
      new Announcer(
        ({ events }) => own.push(...events.map((event) => event.join(' '))),
        async (payloads) => {
          if (failures-- > 0) throw new Error('The database is away.');
          sent.push(payloads);
          for (const payload of payloads) for (const instance of instances) instance.receive(payload);
        },
      ),
  );
  const announce = (audience) => instances[0].announce({ events: [[audience, 'registrations']], jobsWait: false });
  return { heard, sent, announce, close: () => instances[0].close() };
}

test('the own instance hears each event at once, and the others hear them merged, in payloads that fit', async () => {
  const { heard, sent, announce, close } = twoInstances();
  const audiences = Array.from({ length: 250 }, (_, index) => String(index).padStart(36, '0'));
  for (const audience of ['first', ...audiences, ...audiences]) announce(audience);
  expect(heard[0]).toHaveLength(501);
  await close();
  expect(heard[0]).toHaveLength(501);
  expect(heard[1]).toEqual(['first', ...audiences].map((audience) => `${audience} registrations`));
  expect(sent).toHaveLength(2);
  expect(Math.max(...sent.flat().map(({ length }) => length))).toBeLessThan(8000);
});

test('an event that could not be sent is sent again', async () => {
  const { heard, announce } = twoInstances({ failures: 1 });
  announce('staff');
  await expect.poll(() => heard[1]).toEqual(['staff registrations']);
});
