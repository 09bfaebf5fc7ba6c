import { sql } from 'drizzle-orm';
import { beforeAll, describe, expect, test } from 'vitest';
import { removeExpiredUsers } from '../../src/server/sandbox/retention/remove-users.ts';
import { eventually, factIn } from '../support/portal-client.ts';
import { DAY, MINUTE, useSharedPortal } from '../support/test-portal.ts';

const portal = useSharedPortal();
const [USERS, CONDITIONS] = ['/sandbox/users', '/sandbox/conditions'];
let supplier;
let pipeline;
let set;
let first;
let north;
let south;

beforeAll(async () => {
  supplier = await portal.connectedSupplier();
  pipeline = portal.as((await supplier.post('/user/api-tokens', { name: 'CI' })).token);
  set = await supplier.createSet();
  first = supplier.soap;
  north = await supplier.addSandboxUser({ name: 'North' });
  south = await supplier.addSandboxUser({ name: 'South', role: 'PHARMACY' });
});

const idOf = (user) => user.settings.userId;
const answerTo = async (user, pack = set.active[0]) => {
  const { code, reason, notifications } = await user.send('G110', pack);
  return [code, reason, ...notifications].filter(Boolean).join(' ');
};
const answers = async (pack) => [await answerTo(first, pack), await answerTo(north, pack), await answerTo(south, pack)];

test('two users are two locations that share the company’s packs, each with its own role and certificate', async () => {
  const pack = set.active.pop();
  expect((await north.send('G120', pack)).code).toBe('SUCCESS');
  expect(await south.send('G121', pack)).toMatchObject({ code: 'NC_PCK_21', alert: true });
  expect((await south.send('G120', pack)).code).toBe('NC_PCK_22');
  expect((await north.send('G121', pack)).code).toBe('SUCCESS');
  expect((await south.send('G140', pack)).code).toBe('FE_AU_03');
  const { userId, password } = south.settings;
  expect((await north.send('G110', pack, { userId, password })).code).toBe('FE_PKI_06');
  expect((await south.send('G121', set.of('SUPPLIED_LONG_AGO')[0])).code).toBe('NC_PCK_20');

  const log = await pipeline.get('/sandbox/transactions', { userId: ` ${idOf(north).toLowerCase()} ` });
  expect(log.docs.map((call) => [call.userId, call.businessProcessId])).toEqual(
    ['G110', 'G121', 'G120'].map((operation) => [idOf(north), operation]),
  );
  const history = await pipeline.get('/sandbox/pack-history', { serial: pack.serialNumber });
  expect(history.docs.map((item) => item.userId)).toEqual([north, south, north, south, south, north].map(idOf));
  const diagnosis = async () => (await supplier.log({ userId: idOf(north) }))[0].diagnosis;
  expect((await eventually(diagnosis, 'the diagnosis')).cause).toBe('CERTIFICATE_OF_ANOTHER_USER');
});

test('a user made by an API token expires within a day, and its calls stay in the log', async () => {
  const tooLong = await pipeline.call('POST', USERS, { body: { name: 'Job', ttlMinutes: 1441 } });
  expect(tooLong.body.fields.ttlMinutes).toMatch(/at most 1,440 minutes/);
  const job = await pipeline.addSandboxUser({ name: 'Job' });
  const { createdAt, expiresAt } = job.settings;
  expect([Date.parse(expiresAt) - Date.parse(createdAt), north.settings.expiresAt]).toEqual([DAY, null]);
  const pack = set.active.pop();
  await job.send('G120', pack);
  await pipeline.post(`${CONDITIONS}/aged-packs`, { serialNumber: pack.serialNumber, userId: idOf(job) });

  portal.advance(DAY + MINUTE);
  expect((await job.send('G110', pack)).status).toBe(403);
  expect((await pipeline.get(USERS)).map(({ name }) => name)).toEqual(['First user', 'South', 'North']);
  expect((await pipeline.call('GET', `${CONDITIONS}?userId=${idOf(job)}`)).body.message).toMatch(/may have expired/);
  await removeExpiredUsers(portal.platform, new AbortController().signal);
  expect(await portal.rows(sql`select from sandbox_users where user_id = ${idOf(job)}`)).toEqual([]);
  const isStillAged = sql`serial_number = ${pack.serialNumber} and decommissioning ->> 'realAt' is not null`;
  expect(await portal.rows(sql`select from packs where ${isStillAged}`)).toEqual([]);
  expect((await pipeline.get('/sandbox/transactions', { userId: idOf(job) })).totalDocs).toBe(1);
});

test('a further user can be changed, recovered and deleted, but only by its own company', async () => {
  const user = await supplier.addSandboxUser();
  const userId = idOf(user);
  const own = { userId, currentPassword: supplier.password };
  const outsider = await portal.connectedSupplier();
  for (const [method, path, body] of [
    ['PUT', `${USERS}/${userId}`, { name: 'Mine' }],
    ['DELETE', `${USERS}/${userId}`],
    ['GET', `${CONDITIONS}?userId=${userId}`],
    ['PUT', CONDITIONS, { fault: 'OUTAGE', calls: 1, userId }],
    ...['unlock', 'new-password', 'new-tan'].map((action) => ['POST', `/user/sandbox/${action}`, own]),
  ])
    expect((await outsider.call(method, path, { body })).status, path).toBe(404);
  expect(await outsider.log({ userId })).toEqual([]);

  await supplier.put(`${USERS}/${userId}`, { name: 'Depot' });
  for (let attempt = 0; attempt < 4; attempt += 1) await user.send('G110', set.active[0], { password: 'Wrong-one-1' });
  expect((await supplier.get(USERS))[1]).toMatchObject({ name: 'Depot', role: 'ALL', locked: true });
  expect(await answerTo(first)).toBe('SUCCESS');
  await supplier.post('/user/sandbox/unlock', own);
  await supplier.post('/user/sandbox/new-tan', own);
  const tan = factIn(await portal.mail(supplier.email, /TAN/), 'TAN');
  const renewed = await portal.fetchCertificate({ userId, password: user.settings.password, tan });
  expect([await answerTo(user), await answerTo(renewed)]).toEqual(['FE_PKI_06', 'SUCCESS']);

  await pipeline.delete(`${USERS}/${userId}`);
  expect((await renewed.ping()).status).toBe(403);
  expect((await pipeline.call('DELETE', `${USERS}/${idOf(first)}`)).status).toBe(409);
});

test('the first user comes first, and there are at most 200, even when they are created at once', async () => {
  const create = (company) => company.call('POST', USERS, { body: { name: 'One more' } });
  expect((await create(await portal.supplier())).body.message).toMatch(/First request your sandbox username/);
  const large = await portal.connectedSupplier();
  await portal.rows(sql`insert into sandbox_users
    (user_id, account_id, name, password_hash, password_expires_at, terms_started_at, accepted_terms_version, created_at)
    select ${idOf(large.soap)} || number, ${large.id}, 'Filler', '', now(), now(), 1, now() from generate_series(1, 198) as number`);
  const results = await Promise.all([create(large), create(large), create(large)]);
  expect(results.map(({ status }) => status).sort()).toEqual([201, 409, 409]);
  expect(await large.get(USERS)).toHaveLength(200);
});

test('a request needs no body, whatever content type its client names', async () => {
  const user = await pipeline.addSandboxUser({ name: 'Job', role: null, ttlMinutes: null });
  const query = { userId: idOf(user) };
  for (const type of ['application/json', 'application/x-www-form-urlencoded', 'text/plain']) {
    const request = { query, headers: { 'content-type': type } };
    expect((await pipeline.call('PUT', `${CONDITIONS}/certificate`, request)).body.certificateExpired, type).toBe(true);
    expect((await pipeline.call('DELETE', CONDITIONS, request)).body.certificateExpired, type).toBe(false);
  }
  const asForm = { body: query, headers: { 'content-type': 'application/x-www-form-urlencoded' } };
  expect((await pipeline.call('DELETE', CONDITIONS, asForm)).body.fields.body).toMatch(/application\/json/);
  const headers = { 'content-type': 'application/json' };
  expect((await pipeline.call('DELETE', `${USERS}/${query.userId}`, { headers })).status).toBe(200);

  const { put, delete: end } = (await pipeline.get('/openapi.json')).paths[`/api${CONDITIONS}`];
  expect([put.requestBody.required, end.requestBody.required]).toEqual([true, false]);
  expect(JSON.stringify(put.requestBody)).toContain('NMVS_TI_TO_01');
});

describe('a condition for one user', () => {
  test.each([
    ['PUT', '', () => ({ fault: 'OUTAGE', calls: 5 }), 'TE_REQ_01'],
    ['PUT', '/password', () => ({ stage: 'EXPIRED' }), 'FE_AU_11'],
    ['PUT', '/terms', () => ({ stage: 'WAITING' }), 'SUCCESS PMS_01'],
    ['PUT', '/certificate', () => undefined, 'FE_PKI_01'],
    ['POST', '/recalls', () => ({ batchId: set.active[0].batchId }), 'SUCCESS RECALLED'],
  ])(
    '%s %s reaches no other user, and outlasts the end of the company’s conditions',
    async (method, path, body, got) => {
      const query = { userId: idOf(north) };
      expect((await pipeline.call(method, CONDITIONS + path, { query, body: body() })).status).toBe(200);
      await pipeline.delete(CONDITIONS);
      await pipeline.call('DELETE', CONDITIONS, { body: { userId: idOf(south) } });
      expect(await answers()).toEqual(['SUCCESS', got, 'SUCCESS']);
      expect((await pipeline.get(`${CONDITIONS}/all`)).users.map(({ name }) => name)).toEqual(['North']);
      await pipeline.call('DELETE', CONDITIONS, { body: query });
      expect([await answerTo(north), (await pipeline.get(`${CONDITIONS}/all`)).users]).toEqual(['SUCCESS', []]);
    },
  );

  test('is refused for an empty user ID, and `only` in the body ends nothing else', async () => {
    const userId = idOf(north);
    const outage = { fault: 'OUTAGE', calls: 1, returnCode: null, reason: null, notification: null };
    for (const request of [{ body: { ...outage, userId: '' } }, { body: outage, query: { userId: '' } }])
      expect((await pipeline.call('PUT', CONDITIONS, request)).body.fields.userId).toMatch(/Name a sandbox user/);
    await pipeline.put(CONDITIONS, { ...outage, userId });
    await pipeline.call('DELETE', CONDITIONS, { body: { userId, only: 'HUB' } });
    expect(await answers()).toEqual(['SUCCESS', 'TE_REQ_01', 'SUCCESS']);
  });

  test('does not end when an earlier job, which aged the same pack before a reset, cleans up', async () => {
    const pack = set.active.pop();
    for (const user of [north, south]) {
      await pipeline.post(`/std-test-package/reset/${set.id}`);
      await user.send('G120', pack);
      await pipeline.post(`${CONDITIONS}/aged-packs`, { serialNumber: pack.serialNumber, userId: idOf(user) });
    }
    expect((await pipeline.get(`${CONDITIONS}/all`)).users.map(({ name }) => name)).toEqual(['South']);
    await pipeline.delete(`${CONDITIONS}?userId=${idOf(north)}`);
    expect((await south.send('G121', pack)).code).toBe('NC_PCK_20');
    await pipeline.delete(`${CONDITIONS}?userId=${idOf(south)}`);
    expect((await south.send('G121', pack)).code).toBe('SUCCESS');
  });

  test('comes before the company’s, which all users share', async () => {
    await pipeline.put(CONDITIONS, { fault: 'THROTTLED', calls: 3 });
    await pipeline.put(CONDITIONS, { fault: 'OUTAGE', calls: 1, userId: idOf(north) });
    expect(await answers()).toEqual(['TE_TX_03', 'TE_REQ_01', 'TE_TX_03']);
    expect([await answerTo(north), await answerTo(north)]).toEqual(['TE_TX_03', 'SUCCESS']);
  });

  test('delays and recalls in that user’s bulks alone, until a reset ends the recall', async () => {
    const userId = idOf(north);
    const packs = set.active.slice(0, 1);
    await pipeline.put(`${CONDITIONS}/slow-bulks`, { delayMs: 10 * MINUTE, userId });
    await pipeline.post(`${CONDITIONS}/recalls`, { batchId: packs[0].batchId, userId });
    const { trxId } = await north.send('G115', packs);
    expect((await first.bulk('G115', packs)).state).toBe('ACTIVE');
    await pipeline.delete(CONDITIONS);
    expect((await north.send('G188', trxId)).code).toBe('FE_TX_02');
    await pipeline.delete(`${CONDITIONS}?only=SLOW_BULK&userId=${userId}`);
    expect((await north.send('G188', trxId)).reason).toBe('RECALLED');
    await pipeline.post(`/std-test-package/reset/${set.id}`);
    expect(await answerTo(north)).toBe('SUCCESS');
  });
});
