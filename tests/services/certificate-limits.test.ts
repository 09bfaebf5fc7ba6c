import { sql } from 'drizzle-orm';
import { beforeEach, expect, test } from 'vitest';
import { newTanOf, withoutCertificate } from '../support/certificates.ts';
import { useOwnPortal } from '../support/test-portal.ts';

const portal = useOwnPortal({ RATE_LIMITS: 'on' });
beforeEach(() => portal.rows(sql`delete from throttles`));

async function codesOf(count, send) {
  const codes = [];
  while (codes.length < count) codes.push((await send()).code);
  return codes;
}

test('G615 and the certificate page share the limit for one address', async () => {
  const supplier = await portal.connectedSupplier();
  const tan = await newTanOf(portal, supplier);
  const guest = withoutCertificate(supplier.soap);
  const { userId, password } = guest.settings;
  let number = 1000;
  const codes = await codesOf(20, () => guest.send('G615', tan, { userId: `USER${number++}` }));
  expect(codes).toEqual(Array(20).fill('FE_AU_01'));
  const refused = await guest.send('G615', tan);
  expect(refused).toMatchObject({ status: 200, code: 'TE_TX_03', headers: { 'retry-after': expect.any(String) } });
  expect((await portal.call('POST', '/pki/certificate', { body: { userId, password, tan } })).status).toBe(429);
  expect(await supplier.log()).toEqual([]);
});

test.each([
  ['password', { password: 'Wrong-password-1' }, 'FE_AU_01', 0],
  ['TAN', {}, 'FE_PKI_07', 11],
])('guesses at the %s are limited, and leave the user’s calls alone', async (_name, options, code, logged) => {
  const supplier = await portal.connectedSupplier();
  await newTanOf(portal, supplier);
  const guest = withoutCertificate(supplier.soap);
  const codes = await codesOf(11, () => guest.send('G615', '0000000000', options));
  expect(codes).toEqual([...Array(10).fill(code), 'TE_TX_03']);
  expect(await supplier.log()).toHaveLength(logged);
  expect((await supplier.soap.send('G482')).code).toBe('SUCCESS');
});

test('a user gets 20 successors in 15 minutes, and asking too early is not counted', async () => {
  const supplier = await portal.connectedSupplier();
  const renew = () => supplier.soap.send('G615');
  expect(await codesOf(21, renew)).toEqual(Array(21).fill('FE_PKI_07'));
  await supplier.put('/sandbox/conditions/certificate', { stage: 'RENEWABLE' });
  expect(await codesOf(21, renew)).toEqual([...Array(20).fill('SUCCESS'), 'TE_TX_03']);
});
