import pg from 'pg';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { startProcess } from '../support/cli.ts';
import { expectNothingLost } from '../support/dispensing.ts';
import { openLiveSocket } from '../support/live-socket.ts';
import { eventually, portalClient } from '../support/portal-client.ts';
import { query } from '../support/postgres-server.ts';
import { emptyFolder, freshStorage } from '../support/storage.ts';

let storage;
let instances = [];
let portals;

beforeAll(async () => {
  storage = await freshStorage({ empty: true });
  instances = await Promise.all(
    [1, 2, 3].map(() => startProcess('demo', { ...storage, ...emptyFolder(), CAPTCHA: 'off' })),
  );
  portals = instances.map(({ url, demo }) => portalClient(url, demo));
}, 240_000);
afterAll(() => Promise.all(instances.map((instance) => instance.stop())));

/** A new supplier, with a sandbox client for each instance. */
async function supplierOnAll() {
  const supplier = await portals[0].connectedSupplier();
  return { ...supplier, soaps: instances.map(({ sandboxUrl }) => supplier.soap.with({ url: sandboxUrl })) };
}

test('instances that start at once on an empty database share one schema, one set of keys and the same content', async () => {
  const keySets = await Promise.all(
    instances.map(async ({ url }) => (await fetch(`${url}/.well-known/jwks.json`)).text()),
  );
  expect(new Set(keySets).size).toBe(1);
  expect(new Set(instances.map(({ demo }) => demo.sandbox.userId + demo.admin.password)).size).toBe(1);
  expect(instances.map(({ output }) => output()).join()).not.toMatch(/"level":[456]0/);
  const orphans = 'select file_id from file_parts except select file_id from documents';
  expect(await query(storage.DATABASE_URL, orphans)).toEqual([]);
});

test('a page on one instance is told of a call on another, and a sign-out applies to all', async () => {
  const { token, soaps } = await supplierOnAll();
  const page = await openLiveSocket(instances[1].url, token);
  await expect.poll(() => page.messages[0]).toEqual({ type: 'ready' });
  await soaps[2].ping();
  await expect.poll(page.topics).toContain('new-calls');
  await portals[2].as(token).post('/user/auth/logout');
  expect((await portals[1].as(token).call('GET', '/sandbox/transactions')).status).toBe(401);
});

test('a changed password stops at once on an instance that had just accepted it', async () => {
  const { soaps } = await supplierOnAll();
  expect((await soaps[1].send('G482')).code).toBe('SUCCESS');
  const password = 'Another_Password_42';
  expect((await soaps[0].send('G445', [soaps[0].settings.password, password])).code).toBe('SUCCESS');
  expect((await soaps[1].send('G482')).code).toBe('FE_AU_01');
  expect((await soaps[1].send('G482', undefined, { password })).code).toBe('SUCCESS');
});

test('wrong passwords add up across instances, in the sandbox and in the portal', async () => {
  const { soaps, email } = await supplierOnAll();
  const codes = await Promise.all(
    [0, 1, 2, 0].map(
      async (index) => (await soaps[index].send('G482', undefined, { password: 'Wrong_Password_1' })).code,
    ),
  );
  expect(codes.sort()).toEqual(['FE_AU_01', 'FE_AU_01', 'FE_AU_01', 'FE_AU_05']);
  expect((await soaps[1].send('G482')).code).toBe('FE_AU_02');
  const guess = async (_, index) =>
    (await portals[index % 3].call('POST', '/user/auth/login', { body: { email, password: 'wrong' } })).status;
  expect((await Promise.all(Array.from({ length: 12 }, guess))).sort()).toEqual([...Array(10).fill(401), 429, 429]);
});

test('suppliers that call all instances at once get every answer, and a locked one holds back no other', async ({
  onTestFinished,
}) => {
  const suppliers = [await supplierOnAll(), await supplierOnAll(), await supplierOnAll()];
  const [locked, ...others] = suppliers;
  const sets = await Promise.all(suppliers.map(({ createSet }) => createSet({ packCount: 30 })));
  const holder = new pg.Client(storage.DATABASE_URL);
  await holder.connect();
  onTestFinished(() => holder.end());
  await holder.query('begin');
  await holder.query(
    'select from sandbox_accounts where id = (select account_id from sandbox_users where user_id = $1) for no key update',
    [locked.soap.settings.userId],
  );
  let answersWhileLocked = 0;
  const verifyAll = ({ soaps }, own) =>
    sets[own].active.map(async (pack, index) => {
      const { code } = await soaps[index % 3].send('G110', pack);
      answersWhileLocked += 1;
      return code;
    });
  const [waiting, ...free] = suppliers.map(verifyAll);
  expect(await Promise.all(free.flat())).toEqual(Array(60).fill('SUCCESS'));
  expect(answersWhileLocked).toBe(others.length * 30);
  await holder.query('commit');
  expect(await Promise.all(waiting)).toEqual(Array(30).fill('SUCCESS'));
  for (const { get } of suppliers) expect((await get('/sandbox/transactions')).totalDocs).toBe(30);
});

test('when one instance is killed during a bulk, another finishes it', async () => {
  const { soaps, createSet } = await supplierOnAll();
  const { active } = await createSet({ packCount: 9000 });
  // With the others paused for a moment, the job is sure to be this instance's.
  const others = (signal) => instances.slice(1).map(({ child }) => child.kill(signal));
  others('SIGSTOP');
  let trxId;
  try {
    ({ trxId } = await soaps[0].send('G125', active));
    await eventually(
      async () => (await query(storage.DATABASE_URL, 'select from bulks where processed > 0')).length,
      'the bulk',
    );
    await instances[0].stop('SIGKILL');
  } finally {
    others('SIGCONT');
  }
  const { packs } = await soaps[1].result('G188', trxId);
  expect(packs.map(({ code }) => code)).toEqual(active.map(() => 'SUCCESS'));
  await expectNothingLost(
    storage,
    active.map((pack) => ({ ...pack, trxId })),
  );
});

test('when calls for one pack arrive at two instances at once, one succeeds', async () => {
  const supplier = await portals[1].connectedSupplier();
  const soaps = [supplier.soap, supplier.soap.with({ url: instances[2].sandboxUrl })];
  const { active } = await supplier.createSet();
  for (const pack of active) {
    const answers = await Promise.all([0, 1, 0, 1].map((index) => soaps[index].send('G130', pack)));
    expect(answers.map(({ code }) => code === 'SUCCESS').sort()).toEqual([false, false, false, true]);
  }
  expect((await supplier.get('/sandbox/transactions')).totalDocs).toBe(active.length * 4);
});
