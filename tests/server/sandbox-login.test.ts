import { X509Certificate } from 'node:crypto';
import { sql } from 'drizzle-orm';
import { describe, expect, test } from 'vitest';
import { useRealCrypto } from '../support/cheap-crypto.ts';
import { factIn } from '../support/portal-client.ts';
import { demoSoapClient, pathOf } from '../support/soap-client.ts';
import { DAY, MINUTE, useSharedPortal } from '../support/test-portal.ts';

const portal = useSharedPortal();
const WRONG = { password: 'Wrong-password-1' };
const logIn = async (soap, options) => (await soap.send('G482', undefined, options)).code;
const useProfileAction = (supplier, name) =>
  supplier.post(`/user/sandbox/${name}`, { currentPassword: supplier.password });

describe('credentials', () => {
  test('come in two mails, once, and a TAN gives one certificate', async () => {
    useRealCrypto();
    const supplier = await portal.overHttp.supplier();
    const create = await supplier.call('POST', '/std-test-package/create', {
      body: { testCaseName: 'a', productName: 'b', productVersion: 'c' },
    });
    expect(create.body.message).toContain('You do not have an account for the Sandbox (SHARED-INT) 1 environment yet.');
    const request = async (sandbox) =>
      (await supplier.call('POST', '/user/sandbox/request-username', { body: { sandbox } })).status;
    expect(await request('2')).toBe(400);
    expect((await Promise.all([request('1'), request(1)])).sort()).toEqual([200, 409]);
    const [first, second] = [
      await portal.mail(supplier.email, /credentials/),
      await portal.mail(supplier.email, /TAN/),
    ];
    const login = {
      userId: factIn(first, 'User ID'),
      password: factIn(first, 'Initial password'),
      tan: factIn(second, 'TAN'),
    };
    expect(factIn(first, 'Client login ID')).toBe('SWS');
    expect(first.text).not.toContain(login.tan);
    expect((await portal.signIn(supplier)).sandbox1UsernameAvailable).toBe(true);

    const redeem = (changes) => portal.call('POST', '/pki/certificate', { body: { ...login, ...changes } });
    expect((await redeem(WRONG)).status).toBe(401);
    expect((await redeem({ tan: '0000000000' })).body.fields.tan).toContain('not the TAN');
    const pasted = {
      userId: ` ${login.userId.toLowerCase()}`,
      password: `${login.password} `,
      tan: login.tan.replace(/^\d{5}/, '$& '),
    };
    const answers = await Promise.all([redeem(pasted), redeem(pasted)]);
    expect(answers.map(({ status }) => status).sort()).toEqual([200, 400]);
    expect((await redeem()).body.fields.tan).toContain('used already');

    const bundle = answers.find(({ status }) => status === 200).body;
    const certificate = new X509Certificate(bundle.certificatePem);
    expect(certificate.subject).toBe(`CN=${login.userId}`);
    expect(Math.round((new Date(certificate.validTo) - Date.now()) / DAY)).toBe(720);
    const withP12 = {
      agent: false,
      pfx: Buffer.from(bundle.p12, 'base64'),
      passphrase: bundle.passphrase,
      ca: bundle.caPem,
    };
    const soap = demoSoapClient(portal.demo);
    expect((await soap.post(pathOf('Support'), soap.xml('G482', undefined, login), withP12)).code).toBe('SUCCESS');
    expect(certificate.publicKey.asymmetricKeyDetails.modulusLength).toBe(2048);
    const hashes = await portal.rows(sql`select password_hash from users where email = ${supplier.email}
      union all select password_hash from sandbox_users where user_id = ${login.userId}`);
    expect(hashes).toEqual(Array(2).fill({ password_hash: expect.stringMatching(/^\$argon2id\$v=19\$m=19456,t=2,/) }));
  });

  test('an old certificate works until the new one is issued', async () => {
    const supplier = await portal.connectedSupplier();
    expect((await supplier.call('POST', '/user/sandbox/new-tan', { body: { currentPassword: 'wrong' } })).status).toBe(
      400,
    );
    await useProfileAction(supplier, 'new-tan');
    expect(await logIn(supplier.soap)).toBe('SUCCESS');
    const renewed = await portal.fetchCertificate({
      ...supplier.soap.settings,
      tan: factIn(await portal.mail(supplier.email, /TAN/), 'TAN'),
    });
    expect([await logIn(supplier.soap), (await supplier.soap.ping()).code, await logIn(renewed)]).toEqual([
      'FE_PKI_06',
      'FE_PKI_06',
      'SUCCESS',
    ]);
    expect((await supplier.soap.post(pathOf('Support'), '<broken')).code).toBe('FE_PKI_06');
  });

  test('a certificate lasts 720 days', async () => {
    const { soap } = await portal.connectedSupplier();
    portal.advance(720 * DAY - MINUTE);
    expect(await logIn(soap)).toBe('FE_AU_11');
    portal.advance(2 * MINUTE);
    expect(await logIn(soap)).toBe('FE_PKI_01');
  });
});

describe('wrong passwords', () => {
  test('lock the user at the fourth in a row, until the profile unlocks it', async () => {
    const supplier = await portal.connectedSupplier();
    const codes = [];
    for (const options of [WRONG, WRONG, WRONG, {}, WRONG, WRONG, WRONG, WRONG, {}, WRONG])
      codes.push(await logIn(supplier.soap, options));
    expect(codes.join(' ')).toBe(
      'FE_AU_01 FE_AU_01 FE_AU_01 SUCCESS FE_AU_01 FE_AU_01 FE_AU_01 FE_AU_05 FE_AU_02 FE_AU_02',
    );
    expect((await supplier.get('/user/sandbox')).user.locked).toBe(true);
    await useProfileAction(supplier, 'unlock');
    expect(await logIn(supplier.soap)).toBe('SUCCESS');
  });

  test('count one by one when they come at once', async () => {
    const { soap } = await portal.connectedSupplier();
    const codes = await Promise.all(Array.from({ length: 8 }, () => logIn(soap, WRONG)));
    expect(codes.sort()).toEqual([...Array(3).fill('FE_AU_01'), ...Array(4).fill('FE_AU_02'), 'FE_AU_05']);
  });

  test('do not count with another user’s certificate; a refusal holds only the return code', async () => {
    const supplier = await portal.connectedSupplier();
    const { userId, password } = supplier.soap.settings;
    const otherUser = demoSoapClient(portal.demo);
    for (let count = 0; count < 5; count += 1) expect(await logIn(otherUser, { userId, ...WRONG })).toBe('FE_PKI_06');
    expect(await logIn(otherUser, { userId, password })).toBe('FE_PKI_06');
    expect([
      await logIn(supplier.soap, { userId: 'NOBODY' }),
      await logIn(supplier.soap, { clientLoginId: 'OTHER' }),
    ]).toEqual(['FE_AU_01', 'FE_AU_01']);
    expect(await logIn(supplier.soap)).toBe('SUCCESS');
    const refusal = await supplier.soap.send('G110', (await supplier.createSet()).active[0], WRONG);
    expect(refusal).toMatchObject({
      status: 200,
      xml: expect.stringMatching(/<ns1:Body><ns1:ReturnCode [^>]+\/><\/ns1:Body>/),
    });
  });
});

describe('the password', () => {
  test('changes with G445 under its rules, and the old one stops at once', async () => {
    const { soap } = await portal.connectedSupplier();
    const { password: initial } = soap.settings;
    const change = async (password, old, wanted) => (await soap.send('G445', [old, wanted], { password })).code;
    expect(await change(initial, WRONG.password, 'N3w&<good>pass')).toBe('FE_AU_10');
    expect(await change(initial, initial, initial)).toBe('FE_PMS_02');
    expect(await change(initial, initial, 'onlylowercase')).toBe('FE_PMS_04');
    expect(await change(initial, initial, 'N3w&<good>pass')).toBe('SUCCESS');
    expect([await logIn(soap), await logIn(soap, { password: 'N3w&<good>pass' })]).toEqual(['FE_AU_01', 'SUCCESS']);
    let current = 'N3w&<good>pass';
    for (let round = 1; round <= 20; round += 1) {
      if (round === 1 || round === 20) expect(await change(current, current, initial)).toBe('FE_PMS_03');
      await change(current, current, `Round-${round}-pass`);
      current = `Round-${round}-pass`;
    }
    expect(await change(current, current, initial)).toBe('SUCCESS');
  });

  test('that G445 replaced does not count towards the lock for a minute', async () => {
    const { soap } = await portal.connectedSupplier();
    const changed = { password: 'Changed-pass-2' };
    const withPrevious = async (count) => (await soap.sendEach('G482', Array(count).fill())).map(({ code }) => code);
    expect(await logIn(soap)).toBe('SUCCESS');
    await soap.send('G445', [soap.settings.password, changed.password]);
    expect(await withPrevious(6)).toEqual(Array(6).fill('FE_AU_01'));
    expect(await logIn(soap, changed)).toBe('SUCCESS');
    portal.advance(MINUTE + 1);
    expect(await withPrevious(4)).toContain('FE_AU_05');
  });

  test('lasts 60 days, then 90, with a notification in the last 14, and G445 still works after that', async () => {
    const { soap } = await portal.connectedSupplier();
    const answerAfter = async (days, options) => {
      portal.advance(days * DAY);
      const { code, notifications } = await soap.send('G482', undefined, options);
      return [code, ...notifications].join(' ');
    };
    expect([await answerAfter(45.9), await answerAfter(0.2), await answerAfter(13.8), await answerAfter(0.2)]).toEqual([
      'SUCCESS',
      'SUCCESS AU_02',
      'SUCCESS AU_02',
      'FE_AU_11',
    ]);
    const changed = { password: 'Changed-pass-2' };
    expect((await soap.send('G445', [soap.settings.password, changed.password])).code).toBe('SUCCESS');
    expect([await answerAfter(75, changed), await answerAfter(14.9, changed), await answerAfter(0.2, changed)]).toEqual(
      ['SUCCESS', 'SUCCESS AU_02', 'FE_AU_11'],
    );
  });

  test('can be issued again from the profile', async () => {
    const supplier = await portal.connectedSupplier();
    expect(await logIn(supplier.soap)).toBe('SUCCESS');
    await useProfileAction(supplier, 'new-password');
    const password = factIn(await portal.mail(supplier.email, /credentials/), 'Initial password');
    expect([await logIn(supplier.soap), await logIn(supplier.soap, { password })]).toEqual(['FE_AU_01', 'SUCCESS']);
  });
});

test('new terms are announced, block pack calls after 30 days, and are accepted once', async () => {
  const supplier = await portal.connectedSupplier();
  const { soap } = supplier;
  const [pack] = (await supplier.createSet()).active;
  expect((await soap.send('G482')).xml).toMatch(/<ns1:Version>1<.*<ns1:AcceptedByUser>true</);
  expect((await soap.send('G483', 1)).code).toBe('NC_PMS_23');
  await portal.rows(sql`update sandbox_users set terms_version = 2 where user_id = ${soap.settings.userId}`);
  portal.advance(29.9 * DAY);
  expect(await soap.send('G110', pack)).toMatchObject({ code: 'SUCCESS', notifications: ['PMS_01'] });
  portal.advance(0.2 * DAY);
  expect((await soap.send('G110', pack)).code).toBe('FE_AU_23');
  expect((await soap.send('G482')).xml).toMatch(/<ns1:Version>2<.*<ns1:AcceptedByUser>false</);
  expect([(await soap.send('G483', 2)).code, (await soap.send('G483', 2)).code]).toEqual(['SUCCESS', 'NC_PMS_23']);
  expect(await soap.send('G110', pack)).toMatchObject({ code: 'SUCCESS', notifications: [] });
});

test('a role limits the operations, also inside a mixed bulk', async () => {
  const supplier = await portal.connectedSupplier();
  const { soap } = supplier;
  const { active } = await supplier.createSet();
  await supplier.put('/user/sandbox/role', { role: 'WHOLESALER' });
  expect((await soap.send('G195', [{ ...active[0], operation: 'G110' }])).code).toBe('FE_AU_03');
  await supplier.put('/user/sandbox/role', { role: 'PHARMACY' });
  expect([(await soap.send('G140', active[0])).code, (await soap.send('G115', active)).code]).toEqual([
    'FE_AU_03',
    'FE_AU_03',
  ]);
  const { packs } = await soap.bulk(
    'G195',
    ['G140', 'G120'].map((operation) => ({ ...active[0], operation })),
  );
  expect(packs.map(({ code }) => code)).toEqual(['FE_AU_03', 'SUCCESS']);
});
