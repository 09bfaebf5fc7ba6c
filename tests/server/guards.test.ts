import { createHash } from 'node:crypto';
import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { solveChallenge } from 'altcha-lib';
import { deriveKey } from 'altcha-lib/algorithms/pbkdf2';
import { sql } from 'drizzle-orm';
import { expect, test } from 'vitest';
import { sandboxUsers } from '../../src/server/sandbox/tables.ts';
import { PDF } from '../support/baseline.ts';
import { formOf } from '../support/forms.ts';
import { contactForm, linkIn, registrationForm } from '../support/portal-client.ts';
import { demoSoapClient } from '../support/soap-client.ts';
import { DAY, MINUTE, useOwnPortal } from '../support/test-portal.ts';

const portal = useOwnPortal({ CAPTCHA: 'on', RATE_LIMITS: 'on', TRUST_PROXY: '127.0.0.1' });
const from = (address) => ({ 'x-forwarded-for': address });

test('a captcha must be solved, counts once, and stays valid after a form with a mistake', async () => {
  const challenge = await portal.guest.get('/captcha/challenge');
  const solution = await solveChallenge({ challenge, deriveKey });
  const encode = (payload) => btoa(JSON.stringify(payload));
  const register = async (token, changes) =>
    (
      await portal.call('POST', '/user/register', {
        body: registrationForm(changes),
        headers: token && { 'x-captcha-token': token },
      })
    ).body;
  for (const token of [
    undefined,
    'nonsense',
    encode({ challenge, solution: { ...solution, derivedKey: '00'.repeat(32) } }),
  ]) {
    expect((await register(token)).reason).toBe('captcha_failed');
  }
  expect((await register(encode({ challenge, solution }), { phone: '1' })).fields).toHaveProperty('phone');
  expect(await register(encode({ challenge, solution }))).toEqual({ confirmationNeeded: true });
  expect((await register(encode({ challenge, solution }))).reason).toBe('captcha_failed');
  expect((await portal.call('POST', '/user/password/forgot', { body: portal.demo.supplier })).body.reason).toBe(
    'captcha_failed',
  );
});

test.each([
  ['/user/auth/login', 100],
  ['/console/auth/login', 100],
  ['/user/register', 20],
  ['/user/password/forgot', 30],
  ['/user/password/reset', 30],
  ['/pki/certificate', 20],
])('%s is throttled after %i calls from one address', async (path, limit) => {
  const address = `192.0.2.${path.length}`;
  const call = (headers) => portal.call('POST', path, { body: {}, headers });
  for (let count = 0; count < limit; count += 1) expect((await call(from(address))).status).toBe(400);
  const refused = await call(from(address));
  expect(refused.status).toBe(429);
  expect(Number(refused.headers.get('retry-after'))).toBeGreaterThan(0);
  expect((await call(from('192.0.2.200'))).status).toBe(400);
  portal.advance(61 * MINUTE);
  expect((await call(from(address))).status).toBe(400);
});

test('the addresses of one IPv6 subscriber count as one', async () => {
  const status = async (address) =>
    (await portal.call('POST', '/pki/certificate', { body: {}, headers: from(address) })).status;
  for (let count = 1; count <= 20; count += 1) expect(await status(`2001:db8:0:1:${count}::1`)).toBe(400);
  expect([await status('2001:0DB8::1:a:b:c:d'), await status('2001:db8:0:2::1')]).toEqual([429, 400]);
});

test('pages, answers and errors carry the security headers', async () => {
  for (const path of ['/login', '/api/countries', '/api/console/me', '/api/nothing']) {
    const { headers } = await fetch(portal.url + path, { headers: { origin: 'https://other.example' } });
    expect(headers.get('content-security-policy').split(';'), path).toEqual(
      expect.arrayContaining([
        "default-src 'self'",
        "script-src 'self'",
        "object-src 'none'",
        "base-uri 'none'",
        "frame-ancestors 'none'",
      ]),
    );
    expect(Object.fromEntries(headers), path).toMatchObject({
      'x-content-type-options': 'nosniff',
      'referrer-policy': 'no-referrer',
    });
    expect([headers.get('access-control-allow-origin'), headers.get('set-cookie')], path).toEqual([null, null]);
  }
  expect((await portal.call('GET', '/countries')).headers.get('cache-control')).toBe('no-store');
});

test('a form that another site could post without a CORS check signs nobody in', async () => {
  for (const type of ['text/plain', 'application/x-www-form-urlencoded']) {
    const request = { body: portal.demo.supplier, headers: { 'content-type': type, ...from('198.51.100.9') } };
    expect((await portal.call('POST', '/user/auth/login', request)).status, type).toBe(400);
  }
});

test('sign-ins and refusals are logged with the account and the IP address, and without the e-mail address', async () => {
  const { email } = portal.demo.reviewer;
  const headers = from('198.51.100.7');
  await portal.call('POST', '/console/auth/login', { body: { email, password: 'wrong' }, headers });
  const { token } = (await portal.call('POST', '/console/auth/login', { body: portal.demo.reviewer, headers })).body;
  const { id } = (await portal.call('GET', '/console/me', { token, headers })).body;
  await portal.call('GET', '/console/staff', { token, headers });
  const account = createHash('sha256').update(email).digest('hex').slice(0, 16);
  await expect
    .poll(() => portal.logged.map((line) => JSON.parse(line)).filter(({ ip }) => ip === '198.51.100.7'))
    .toMatchObject([
      { route: 'POST /console/auth/login', statusCode: 401, account },
      { route: 'POST /console/auth/login', statusCode: 200, account },
      { route: 'GET /console/staff', statusCode: 403, staffId: id },
    ]);
  expect(portal.logged.join('')).not.toContain(email);
});

test('ten wrong passwords block their IP address, even when sent at once, and do not block the owner', async () => {
  const { email, password } = portal.demo.supplier;
  const signIn = async (given, address) =>
    (await portal.call('POST', '/user/auth/login', { body: { email, password: given }, headers: from(address) }))
      .status;
  const burst = await Promise.all(Array.from({ length: 14 }, () => signIn('wrong', '198.51.100.1')));
  expect(burst.sort()).toEqual([...Array(10).fill(401), ...Array(4).fill(429)]);
  expect(await signIn(password, '198.51.100.1')).toBe(429);
  expect(await signIn(password, '198.51.100.2')).toBe(200);
});

test('right passwords that arrive together are all accepted', async () => {
  const request = { body: portal.demo.supplier, headers: from('198.51.100.3') };
  const answers = await Promise.all(Array.from({ length: 14 }, () => portal.call('POST', '/user/auth/login', request)));
  expect(answers.map(({ status }) => status)).toEqual(Array(14).fill(200));
});

test('a lock-out, a sign-in and a mailed link from a time when the clock was ahead are not valid', async () => {
  const signIn = (password) =>
    portal.call('POST', '/user/auth/login', {
      body: { ...portal.demo.supplier, password },
      headers: from('198.51.100.4'),
    });
  portal.advance(365 * DAY);
  const ahead = portal.as((await signIn(portal.demo.supplier.password)).body.token);
  const change = { email: 'ahead@sample.example', currentPassword: portal.demo.supplier.password };
  await ahead.post('/user/email/change', change);
  const token = linkIn(await portal.mail(change.email, /Confirm/)).searchParams.get('t');
  for (let guess = 0; guess < 10; guess += 1) await signIn('wrong');
  expect((await signIn('wrong')).status).toBe(429);
  await portal.resetClock();
  expect((await signIn(portal.demo.supplier.password)).status).toBe(200);
  expect((await ahead.call('GET', '/user/profile')).status).toBe(401);
  expect((await portal.call('POST', '/user/email/confirm', { body: { token } })).body.reason).toBe('token_invalid');
});

test('the eleventh export in an hour has to wait', async () => {
  const caller = await portal.signIn(portal.demo.supplier);
  for (let exports = 0; exports < 10; exports += 1) await caller.get('/user/export');
  const { status, headers } = await caller.call('GET', '/user/export');
  expect([status, headers.has('retry-after')]).toEqual([429, true]);
});

test('invitations are limited for one address and for one company, also when they are refused', async () => {
  const owner = await portal.supplier();
  const invite = async (email) =>
    (await owner.call('POST', '/user/team/invitations', { body: { email, role: 'VIEWER' } })).status;
  const statuses = [];
  for (let tries = 0; tries < 6; tries += 1) statuses.push(await invite('again@team.example'));
  expect(statuses).toEqual([201, 409, 409, 409, 409, 429]);
  await portal.platform.throttle.hit('invitations', owner.id, 93);
  expect([await invite('last@team.example'), await invite('late@team.example')]).toEqual([201, 429]);
});

test('a supplier past a quota on sandbox calls waits until it ends, whatever others have used', async () => {
  const soap = demoSoapClient(portal.demo);
  const { db, throttle } = portal.platform;
  const [{ accountId }] = await db.select().from(sandboxUsers);
  async function pingAfterOneBlock() {
    // Eight connections are enough, and each new one costs a TLS handshake.
    for (let round = 0; round < 25; round += 1) await Promise.all(Array.from({ length: 8 }, () => soap.ping()));
    return soap.ping();
  }
  await throttle.hit('sandboxCalls', 'another supplier', 60_000);
  expect((await pingAfterOneBlock()).status).toBe(200);
  for (const [quota, left] of [
    ['sandboxCalls', 60_000],
    ['sandboxItems', 2_000_000],
  ]) {
    // The quota is used up slightly ahead of the clock, so that its window does not end while a slow machine sends calls.
    portal.advance(2 * DAY);
    await throttle.hit(quota, accountId, left);
    portal.advance(-4 * MINUTE);
    const refusal = await pingAfterOneBlock();
    expect(refusal).toMatchObject({ status: 503, code: 'TE_TX_03', detail: expect.stringContaining(`${left} calls`) });
    portal.advance(Number(refusal.headers['retry-after']) * 1000 - MINUTE);
    expect((await soap.ping()).status).toBe(503);
    portal.advance(MINUTE);
    expect((await soap.ping()).status).toBe(200);
  }
});

test('the demo’s inbox asks for its key unless the request is direct', async () => {
  const { port } = new URL(portal.url);
  async function status(header = `host: 127.0.0.1:${port}`, version = '1.1') {
    const socket = connect(port, '127.0.0.1');
    socket.write(`GET /api/demo/accounts HTTP/${version}\r\nconnection: close\r\n${header}\r\n\r\n`);
    return Number((await text(socket)).split(' ')[1]);
  }
  expect([await status(), await status(undefined, '1.0'), await status('host: other.example')]).toEqual([
    200, 403, 403,
  ]);
  for (const name of ['x-forwarded-for', 'x-forwarded-proto', 'forwarded', 'x-real-ip', 'via'])
    expect(await status(`host: localhost\r\n${name}: 192.0.2.1`), name).toBe(403);
  const withKey = (key) => status(`host: other.example\r\nauthorization: Bearer ${key}`);
  expect([await withKey('wrong'), await withKey(portal.demo.inboxKey)]).toEqual([403, 200]);
});

test('a person writes 60 comments and replies an hour, and a company’s attached files have a quota', async () => {
  const supplier = await portal.supplier();
  const { id } = await supplier.post('/user/contact/auth', contactForm());
  await portal.rows(sql`update support_requests set file_bytes = ${2 ** 30} where id = ${id}`);
  const reply = (body) => supplier.call('POST', `/user/contact/requests/${id}/replies`, { body });
  expect((await reply(formOf({}, PDF))).body.message).toContain('1 GiB for attached files is full');
  await portal.platform.throttle.hit('comments', supplier.personId, 58);
  const comment = await supplier.call('POST', '/user/registrations/be/comments', { body: { text: 'The sixtieth.' } });
  expect([comment.status, (await reply(formOf({ message: 'One more.' }))).status]).toEqual([201, 429]);
});
