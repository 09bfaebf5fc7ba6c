import { expect, test } from 'vitest';
import { networkOf } from './network-of.ts';

test.for([
  ['192.0.2.7', '192.0.2.7'],
  ['::ffff:192.0.2.7', '192.0.2.7'],
  ['::ffff:c000:207', '192.0.2.7'],
  ['2001:db8:0:1:20::1', '2001:db8:0:1::'],
  ['2001:0DB8::1:a:b:c:d', '2001:db8:0:1::'],
  ['2001:db8:0:1::192.0.2.7', '2001:db8:0:1::'],
  ['2001:db8:0:2::1', '2001:db8:0:2::'],
  ['fe80::1%eth0', 'fe80::'],
  ['unknown', 'unknown'],
])('the address %s counts as %s', ([address, network]) => {
  expect(networkOf(address)).toBe(network);
});
