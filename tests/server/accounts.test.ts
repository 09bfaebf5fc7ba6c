import { describe, expect, test } from 'vitest';
import { createApiToken } from '../../src/server/features/accounts/api-tokens.ts';
import { requestEmailChange } from '../../src/server/features/accounts/change-email.ts';
import { changePassword } from '../../src/server/features/accounts/change-password.ts';
import { findSignedInUser } from '../../src/server/features/accounts/sessions.ts';
import { signIn, switchCountry } from '../../src/server/features/sign-in/sign-in.ts';
import { linkIn, PASSWORD } from '../support/portal-client.ts';
import { DAY, HOUR, MINUTE, useSharedPortal } from '../support/test-portal.ts';

const portal = useSharedPortal();
const NEW_PASSWORD = 'Maple-Lantern-48';
const isSignedIn = async (caller) => (await caller.call('GET', '/user/profile')).status === 200;
const reset = (token, password = NEW_PASSWORD) =>
  portal.call('POST', '/user/password/reset', { body: { token, password } });

const newApiToken = async (supplier) => portal.as((await supplier.post('/user/api-tokens', { name: 'Nightly' })).token);
const reachesLog = async (caller) => (await caller.call('GET', '/sandbox/transactions')).status === 200;

async function resetToken({ email }) {
  await portal.guest.post('/user/password/forgot', { email });
  return linkIn(await portal.mail(email, /Reset your password/)).searchParams.get('t');
}

describe('a sign-in', () => {
  test('ends after 12 idle hours', async () => {
    const supplier = await portal.supplier();
    portal.advance(12 * HOUR - MINUTE);
    expect(await isSignedIn(supplier)).toBe(true);
    portal.advance(12 * HOUR + MINUTE);
    expect(await isSignedIn(supplier)).toBe(false);
  });

  test('ends after 7 days even when it is in use, and a new token does not extend it', async () => {
    let caller = await portal.supplier();
    for (let hours = 0; hours < 7 * 24 - 11; hours += 11) {
      portal.advance(11 * HOUR);
      caller = portal.as((await caller.get('/user/auth/token', { selectedCountry: 'be' })).token);
    }
    expect(await isSignedIn(caller)).toBe(true);
    portal.advance(4 * HOUR);
    expect(await isSignedIn(caller)).toBe(false);
  });

  test('ends on sign-out with all its tokens, and other sign-ins stay open', async () => {
    const supplier = await portal.supplier();
    const switched = portal.as((await supplier.get('/user/auth/token', { selectedCountry: 'be' })).token);
    const elsewhere = await portal.signIn(supplier);
    await switched.post('/user/auth/logout');
    expect(await Promise.all([supplier, switched, elsewhere].map(isSignedIn))).toEqual([false, false, true]);
  });

  test('and sandbox access both end with deactivation, and work again after activation', async () => {
    const supplier = await portal.connectedSupplier();
    const admin = await portal.staff();
    const { id } = (await admin.get('/console/registrations', { search: supplier.email })).docs[0];
    const path = `/console/suppliers/${(await admin.get(`/console/registrations/${id}`)).supplierId}/active`;
    await admin.put(path, { active: false });
    expect(await isSignedIn(supplier)).toBe(false);
    expect((await portal.call('POST', '/user/auth/login', { body: supplier })).body.reason).toBe('inactive_sws');
    expect((await supplier.soap.send('G482')).code).toBe('FE_AU_02');
    expect((await reset(await resetToken(supplier))).body.reason).toBe('account_not_existed');
    await admin.put(path, { active: true });
    expect(await isSignedIn(await portal.signIn(supplier))).toBe(true);
    expect((await supplier.soap.send('G482')).code).toBe('SUCCESS');
  });
});

describe('a reset link', () => {
  test('stays valid after a weak password, works once, and ends every sign-in', async () => {
    const supplier = await portal.supplier();
    const t = await resetToken(supplier);
    expect((await portal.call('GET', '/user/password/verify-token', { query: { t } })).status).toBe(200);
    expect((await reset(t, 'weak')).body).toMatchObject({ statusCode: 400, reason: 'password_policy' });
    expect((await Promise.all([reset(t), reset(t)])).map(({ status }) => status).sort()).toEqual([200, 400]);
    expect(await isSignedIn(supplier)).toBe(false);
    expect((await portal.call('POST', '/user/auth/login', { body: supplier })).status).toBe(401);
    expect(await isSignedIn(await portal.signIn({ ...supplier, password: NEW_PASSWORD }))).toBe(true);
  });

  test('revokes the API tokens, and says so', async () => {
    const supplier = await portal.supplier();
    const pipelines = [await newApiToken(supplier), await newApiToken(await portal.supplier())];
    await reset(await resetToken(supplier));
    expect(await Promise.all(pipelines.map(reachesLog))).toEqual([false, true]);
    expect((await portal.mail(supplier.email, /password was changed/)).text).toContain('API tokens were revoked');
  });

  const IP = '127.0.0.1';
  const proof = { currentPassword: PASSWORD };
  test.each(
    Object.entries({
      'a sign-in': (platform, { email }) => signIn(platform, { email, password: PASSWORD }, IP),
      'a switch of country': (platform, caller) => switchCountry(platform, caller, 'be'),
      'a new API token': (platform, caller) => createApiToken(platform, caller, 'Nightly'),
      'a change of password': (platform, caller) =>
        changePassword(platform, caller, { ...proof, password: 'Birch-Compass-93' }, IP),
      'a change of address': (platform, caller) =>
        requestEmailChange(platform, caller, { ...proof, email: 'late@new.example' }, IP),
    }),
  )('also stops %s that was checked before the reset but not yet stored', async (_name, request) => {
    const { platform } = portal;
    const supplier = await portal.supplier();
    const token = await resetToken(supplier);
    const resetsFirst = { ...platform, transact: (work) => reset(token).then(() => platform.transact(work)) };
    const caller = await findSignedInUser(platform, supplier.token, 'call');
    await expect(request(resetsFirst, caller)).rejects.toMatchObject({ body: { statusCode: 401 } });
  });

  test('lasts an hour', async () => {
    const t = await resetToken(await portal.supplier());
    portal.advance(HOUR + MINUTE);
    expect((await reset(t)).body).toMatchObject({ message: 'Invalid token', reason: 'token_invalid' });
  });

  test('is not made for an unknown address, and a confirmation link does not work as a reset link', async () => {
    expect(
      (await portal.call('POST', '/user/password/forgot', { body: { email: 'nobody@nowhere.example' } })).body,
    ).toEqual({ statusCode: 404, message: 'User not exists', reason: 'account_not_existed' });
    const { email } = await portal.applicant();
    expect((await reset(linkIn(await portal.mail(email, /Confirm/)).searchParams.get('t'))).status).toBe(400);
  });
});

describe('the profile', () => {
  test('changes the password, given the current one, and ends the other sign-ins but no API token', async () => {
    const supplier = await portal.supplier();
    const pipeline = await newApiToken(supplier);
    const elsewhere = await portal.signIn(supplier);
    const change = (currentPassword) =>
      supplier.call('POST', '/user/password/change', { body: { currentPassword, password: NEW_PASSWORD } });
    expect((await change('wrong')).body.fields).toHaveProperty('currentPassword');
    expect((await change(supplier.password)).status).toBe(200);
    expect(await Promise.all([supplier, elsewhere].map(isSignedIn))).toEqual([true, false]);
    expect(await reachesLog(pipeline)).toBe(true);
    expect((await portal.mail(supplier.email, /password was changed/)).text).toContain('API tokens still work');
  });

  test('changes the address once the new one is confirmed, and a reset link sent to the old one stops working', async () => {
    const supplier = await portal.supplier();
    const oldLink = await resetToken(supplier);
    const request = (email) =>
      supplier.call('POST', '/user/email/change', { body: { email, currentPassword: supplier.password } });
    expect((await request(portal.demo.supplier.email)).status).toBe(409);
    await request('Moved@New.example');
    const token = linkIn(await portal.mail('moved@new.example', /new e-mail address/)).searchParams.get('t');
    expect((await supplier.get('/user/profile')).email).toBe(supplier.email);
    portal.advance(DAY / 4);
    await portal.guest.post('/user/email/confirm', { token });
    expect((await supplier.get('/user/profile')).email).toBe('moved@new.example');
    expect((await portal.mail(supplier.email, /address was changed/)).text).toContain('moved@new.example');
    await portal.resetClock();
    expect((await reset(oldLink)).status).toBe(400);
  });

  test('keeps the newsletter choice, and shows nobody else’s profile', async () => {
    const supplier = await portal.supplier();
    await supplier.put('/user/newsletter/subscribe', { optIn: true });
    expect((await supplier.get('/user/profile', undefined, { em: supplier.email })).activateNewsletter).toBe(true);
    expect((await supplier.call('GET', '/user/profile', { query: { em: portal.demo.supplier.email } })).status).toBe(
      404,
    );
  });
});
