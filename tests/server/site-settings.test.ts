import { sql } from 'drizzle-orm';
import { describe, expect, test } from 'vitest';
import { installCountries } from '../../src/server/features/site/countries.ts';
import { HOUR, useOwnPortal } from '../support/test-portal.ts';

const portal = useOwnPortal();
const inHours = (hours) => new Date(Date.now() + hours * HOUR).toISOString();
const findCountry = async (admin, code) => (await admin.get('/console/countries')).find((row) => row.code === code);

test.each([
  ['/console/countries/fr', (admin) => findCountry(admin, 'fr'), 'serviceTime'],
  ['/console/legal/imprint', (admin) => admin.get('/legal/imprint'), 'markdown'],
  ['/console/settings/support-email', (admin) => admin.get('/console/settings/support-email'), 'email'],
  ['/console/notices/maintenance', async (admin) => (await admin.get('/console/notices')).maintenance, 'message'],
  ['/console/notices/announcement', async (admin) => (await admin.get('/console/notices')).announcement, 'text'],
])('of two saves of %s on top of the same values, only one is stored', async (path, read, name) => {
  const admin = await portal.staff();
  const opened = await read(admin);
  const texts = ['one@sample.example', 'two@sample.example'];
  const save = (body) => admin.call('PUT', path, { body });
  const answers = await Promise.all(texts.map((text) => save({ ...opened, [name]: text })));
  expect(answers.map(({ status }) => status).sort()).toEqual([200, 409]);
  const refused = answers.findIndex(({ status }) => status === 409);
  expect(answers[refused].body.reason).toBe('changed_meanwhile');
  const current = await read(admin);
  expect(current[name]).toBe(texts[1 - refused]);

  expect((await save({ ...current, [name]: texts[refused] })).status).toBe(200);
  // A program that sends no revision overwrites on purpose.
  expect((await save({ ...opened, revision: undefined, [name]: 'three@sample.example' })).status).toBe(200);
});

describe('maintenance', () => {
  const set = async (body) =>
    (await portal.staff()).call('PUT', '/console/notices/maintenance', { body: { enabled: false, ...body } });
  const shown = async () => (await (await portal.staff()).get('/console/notices')).maintenance;

  test('a period that is over or incomplete is refused at its field', async () => {
    const fieldsOf = async (body) => Object.keys((await set(body)).body.fields);
    expect(await fieldsOf({ startsAt: inHours(-2), endsAt: inHours(-1) })).toEqual(['endsAt']);
    expect(await fieldsOf({ startsAt: inHours(1) })).toEqual(['endsAt']);
    expect(await fieldsOf({ endsAt: inHours(1) })).toEqual(['startsAt']);
  });

  test('the console sees that a period is running, and no period once it is over', async () => {
    const period = { startsAt: inHours(1), endsAt: inHours(2) };
    await set(period);
    expect(await shown()).toMatchObject({ ...period, isPeriodRunning: false });
    portal.advance(1.5 * HOUR);
    expect(await shown()).toMatchObject({ ...period, isPeriodRunning: true });
    portal.advance(HOUR);
    expect(await shown()).toEqual({ enabled: false, isPeriodRunning: false, revision: expect.any(String) });
  });

  test('maintenance that is switched on names no end, because the end of the period does not stop it', async () => {
    await set({ enabled: true, startsAt: inHours(-1), endsAt: inHours(1) });
    expect(await portal.guest.get('/portal-setting/maintenance')).toEqual({ enabled: true });
  });
});

describe('countries', () => {
  const settings = { name: 'Sample', offered: false, baseline: 'REQUIRED', chapter8Required: false, nams: false };
  const save = async (code, changes) =>
    (await portal.staff()).call('PUT', `/console/countries/${code}`, { body: { ...settings, ...changes } });
  const offered = async () => (await portal.guest.get('/countries')).map(({ code }) => code).sort();

  test('a new installation offers the initial countries, and a later start leaves the list alone', async () => {
    expect((await offered()).join(' ')).toBe('at be cy ee es fr hu it lu lv mt nl pl pt ro si');
    await portal.rows(sql`delete from countries where code = 'mt'`);
    await portal.platform.transact(installCountries);
    expect(await offered()).not.toContain('mt');
  });

  test('a new code must be a country’s, and must not be in the list', async () => {
    expect((await save('zz')).body.fields.code).toMatch(/No country has the code zz/);
    expect((await save('gb')).body.fields.code).toMatch(/code uk/);
    expect((await save('DK', { revision: '' })).status).toBe(200);
    expect((await save('dk', { revision: '' })).body.fields.code).toBe('This country is in the list already.');
  });

  test('a phone number must be one that can be dialled', async () => {
    for (const phone of ['call us', '12', 'ask for 030 1234567', '+49 30 1234567 or mail'])
      expect((await save('de', { phone })).body.fields).toEqual({ phone: 'Please enter a valid phone number.' });
    for (const phone of ['+49 (0)30 1234567', '030/123 45-67', '0049 30 1234567', '(+49) 800 1234567'])
      expect((await save('de', { phone })).status).toBe(200);
  });

  test('a stored country with a wrong code and phone number can still be withdrawn', async () => {
    await portal.rows(sql`update countries set code = 'zz', phone = 'call us' where code = 'si'`);
    expect((await save('zz', { phone: 'call us' })).status).toBe(200);
    expect(await offered()).not.toContain('zz');
  });
});
