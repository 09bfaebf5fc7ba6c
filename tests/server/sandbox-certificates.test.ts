import { X509Certificate } from 'node:crypto';
import { sql } from 'drizzle-orm';
import { describe, expect, test } from 'vitest';
import { certificateIn, newTanOf, withoutCertificate } from '../support/certificates.ts';
import { publishedSchema } from '../support/published-schema.ts';
import { pathOf } from '../support/soap-client.ts';
import { DAY, MINUTE, useSharedPortal } from '../support/test-portal.ts';

const portal = useSharedPortal();
const WRONG = { password: 'Wrong-password-1' };
const codesOf = async (...clients) => {
  const codes = [];
  for (const soap of clients) codes.push((await soap.send('G482')).code);
  return codes;
};
const renew = async (soap) => certificateIn(await soap.send('G615'), soap);
const makeRenewable = (supplier) => supplier.put('/sandbox/conditions/certificate', { stage: 'RENEWABLE' });

describe('G615 with a TAN', () => {
  test.each(['v4', 'v5'])('needs no certificate, works once, and replaces the old one, in %s', async (version) => {
    const supplier = await portal.connectedSupplier();
    const tan = await newTanOf(portal, supplier);
    const guest = withoutCertificate(supplier.soap);
    expect((await guest.send('G615', '0000000000', { version })).code).toBe('FE_PKI_07');
    const answers = await Promise.all([tan, tan].map((sent) => guest.send('G615', sent, { version })));
    expect(answers.map(({ code }) => code).sort()).toEqual(['FE_PKI_07', 'SUCCESS']);
    const answer = answers.find(({ code }) => code === 'SUCCESS');
    expect((await publishedSchema(portal, version))(answer.xml)).toBeUndefined();
    expect(await codesOf(supplier.soap, certificateIn(answer, guest))).toEqual(['FE_PKI_06', 'SUCCESS']);
    const { userId, password } = guest.settings;
    expect((await portal.call('POST', '/pki/certificate', { body: { userId, password, tan } })).status).toBe(400);
    const logged = (await supplier.log()).filter(({ businessProcessId }) => businessProcessId === 'G615');
    expect(logged.map((call) => call.userId)).toEqual(Array(3).fill(userId));
  });

  test('works with an expired, replaced or foreign certificate, and for a user who cannot log in', async () => {
    const [supplier, other] = [await portal.connectedSupplier(), await portal.connectedSupplier()];
    const { soap } = supplier;
    for (let count = 0; count < 4; count += 1) await soap.send('G482', undefined, WRONG);
    await supplier.put('/sandbox/conditions/password', { stage: 'EXPIRED' });
    await supplier.put('/sandbox/conditions/terms', { stage: 'OVERDUE' });
    await supplier.put('/sandbox/conditions/certificate', { stage: 'EXPIRED' });
    const { cert, key } = other.soap.settings;
    let answer;
    for (const client of [soap, soap, soap.with({ cert, key })]) {
      answer = await client.send('G615', await newTanOf(portal, supplier));
      expect(answer.code).toBe('SUCCESS');
    }
    expect(await codesOf(certificateIn(answer, soap))).toEqual(['FE_AU_02']);
    expect(await other.log()).toEqual([]);
  });

  test('lets a stranger reach nothing of the account', async () => {
    const supplier = await portal.connectedSupplier();
    const tan = await newTanOf(portal, supplier);
    await supplier.put('/sandbox/conditions', { fault: 'OUTAGE', calls: 1 });
    const guest = withoutCertificate(supplier.soap);
    for (const options of [...Array(5).fill(WRONG), { userId: 'NOBODY' }, { clientLoginId: 'OTHER' }])
      expect(await guest.send('G615', tan, options)).toMatchObject({ status: 200, code: 'FE_AU_01' });
    expect((await guest.post(pathOf('Pki'), '<broken')).code).toBe('TE_XM_01');
    expect((await guest.post(pathOf('Pki'), ' '.repeat(33 * 1024))).status).toBe(413);
    for (const refused of [guest.send('G615'), guest.ping('Pki'), guest.send('G101', [])])
      expect((await refused).status).toBe(403);
    expect(await supplier.log()).toEqual([]);
    // The outage meets the owner's call, and leaves the TAN unused.
    expect([(await guest.send('G615', tan)).code, (await guest.send('G615', tan)).code]).toEqual([
      'TE_REQ_01',
      'SUCCESS',
    ]);
  });

  test('with a wrong password is logged for the owner of the certificate', async () => {
    const supplier = await portal.connectedSupplier();
    expect((await supplier.soap.send('G615', '0000000000', WRONG)).code).toBe('FE_AU_01');
    expect(await supplier.log()).toMatchObject([{ businessProcessId: 'G615' }]);
  });

  test('is refused for a deactivated account and for an expired user', async () => {
    const supplier = await portal.connectedSupplier();
    const tan = await newTanOf(portal, supplier);
    const guest = withoutCertificate(supplier.soap);
    await portal.rows(sql`update sandbox_accounts set suspended = true where id = ${supplier.id}`);
    expect((await guest.send('G615', tan)).code).toBe('FE_AU_02');
    await portal.rows(sql`update sandbox_users set expires_at = created_at where account_id = ${supplier.id}`);
    expect((await guest.send('G615', tan)).code).toBe('FE_AU_01');
    expect(await supplier.soap.ping()).toMatchObject({
      status: 403,
      xml: expect.stringContaining('its sandbox user has expired or been deleted'),
    });
  });
});

describe('G615 with the present certificate', () => {
  test('gives a successor in the last 60 days, and its first use ends the old one', async () => {
    const supplier = await portal.connectedSupplier();
    const { soap } = supplier;
    await portal.rows(
      sql`update sandbox_users set password_expires_at = '2100-01-01' where account_id = ${supplier.id}`,
    );
    portal.advance(660 * DAY - MINUTE);
    expect((await soap.send('G615')).code).toBe('FE_PKI_07');
    portal.advance(2 * MINUTE);
    expect((await soap.send('G615', undefined, WRONG)).code).toBe('FE_AU_01');
    const renewed = await renew(soap);
    expect(await codesOf(soap, renewed, soap)).toEqual(['SUCCESS', 'SUCCESS', 'FE_PKI_06']);
    expect([(await soap.send('G615')).code, (await renewed.send('G615')).code]).toEqual(['FE_PKI_06', 'FE_PKI_07']);
    portal.advance(100 * DAY);
    expect(await codesOf(renewed)).toEqual(['SUCCESS']);
  });

  test('ends the condition, and can be repeated after a lost reply', async () => {
    const supplier = await portal.connectedSupplier();
    const { soap } = supplier;
    await makeRenewable(supplier);
    await supplier.put('/sandbox/conditions', { fault: 'LOST_REPLY', calls: 1 });
    await expect(soap.send('G615')).rejects.toThrow();
    expect((await supplier.get('/sandbox/conditions')).certificateRenewable).toBeFalsy();
    const { certificateExpiresAt } = (await supplier.get('/user/sandbox')).user;
    const { validTo } = new X509Certificate(soap.settings.cert);
    expect(Math.floor(Date.parse(certificateExpiresAt) / 1000)).toBe(Date.parse(validTo) / 1000);
    const [first, second] = [await renew(soap), await renew(soap)];
    expect(await codesOf(soap, first, second, soap)).toEqual(['SUCCESS', 'SUCCESS', 'FE_PKI_06', 'FE_PKI_06']);
  });

  test('leaves one valid certificate when several successors are first used at once', async () => {
    const supplier = await portal.connectedSupplier();
    await makeRenewable(supplier);
    const successors = await Promise.all([1, 2, 3].map(() => renew(supplier.soap)));
    const answers = await Promise.all(successors.map((soap) => soap.send('G482')));
    expect(answers.map(({ code }) => code).sort()).toEqual(['FE_PKI_06', 'FE_PKI_06', 'SUCCESS']);
    expect(await codesOf(...successors)).toEqual(answers.map(({ code }) => code));
  });

  test('keeps 10 waiting and 20 replaced certificates', async () => {
    const supplier = await portal.connectedSupplier();
    const { userId } = supplier.soap.settings;
    await portal.rows(sql`insert into client_certificates (fingerprint, user_id, expires_at, replaced, awaits_first_use)
      select ${userId} || n, ${userId}, now(), n > 15, n <= 15 from generate_series(1, 45) as n`);
    const count = async (which) =>
      (await portal.rows(sql`select 1 from client_certificates where user_id = ${userId} and ${sql.raw(which)}`))
        .length;
    const renewed = await renew(supplier.soap);
    expect(await count('awaits_first_use')).toBe(10);
    expect(await codesOf(renewed, supplier.soap)).toEqual(['SUCCESS', 'FE_PKI_06']);
    expect([await count('replaced'), await count('not replaced')]).toEqual([20, 1]);
  });
});

test('a user can start with a certificate whose file shows that it is due for renewal', async () => {
  const supplier = await portal.connectedSupplier();
  const user = await supplier.addSandboxUser({ name: 'Soon', certificateDays: 30 });
  const daysLeft = ({ settings }) =>
    Math.round((Date.parse(new X509Certificate(settings.cert).validTo) - Date.parse(user.settings.createdAt)) / DAY);
  expect([daysLeft(user), daysLeft(await renew(user))]).toEqual([30, 720]);
});
