import { expect, test } from 'vitest';
import { Capacity } from './capacity.ts';

test.each([
  ['items', 100_000, 2, '200000 items of bulks for one supplier', '400000 items of bulks for all suppliers'],
  ['mebibytes', 130, 1, '130 MiB of large requests for one supplier', '170 MiB of large requests for all suppliers'],
  ['results', 1, 10, '10 large results for one supplier', '16 large results for all suppliers'],
])('a refusal for %s names the limit, and a release frees the capacity', (resource, amount, fitting, own, shared) => {
  const capacity = new Capacity();
  const held = [];
  function fill(supplier) {
    for (;;) {
      const reservation = capacity.reserve(supplier);
      reservation.hold(resource, amount / 2);
      held.push(reservation);
      reservation.hold(resource, amount);
    }
  }
  expect(() => fill('one')).toThrow(own);
  expect(held).toHaveLength(fitting);
  expect(() => fill('another')).toThrow();
  expect(() => fill('a third')).toThrow(shared);
  for (const reservation of held.splice(0)) reservation.release();
  expect(() => fill('a third')).toThrow(own);
  expect(held).toHaveLength(fitting);
});
