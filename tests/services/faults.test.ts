import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { startProcess, TESTING } from '../support/cli.ts';
import { expectNothingLost, startDispensing } from '../support/dispensing.ts';
import { openLiveSocket } from '../support/live-socket.ts';
import { portalClient } from '../support/portal-client.ts';
import { postgresUser, query, startPostgres } from '../support/postgres-server.ts';
import { smallDisk } from '../support/small-disk.ts';
import { demoSoapClient } from '../support/soap-client.ts';
import { emptyFolder, freshStorage } from '../support/storage.ts';
import { inspect } from '../support/stored-data.ts';

const SECRET_KEY = 'a secret key for the tests, and for nothing else';
const LONG = { timeout: 300_000 };
const LONG_POLL = { timeout: 120_000 };

async function startWithPacks(storage, onTestFinished, packCount = 20_000) {
  const running = await startProcess('demo', { ...storage, ...TESTING });
  onTestFinished(() => running.stop('SIGKILL'));
  const portal = portalClient(running.url, running.demo);
  const supplier = await portal.signIn(running.demo.supplier);
  const readiness = async () => (await portal.call('GET', '/health/readiness')).status;
  const { active } = await supplier.createSet({ packCount });
  return { running, supplier, readiness, active, soap: demoSoapClient(running.demo) };
}

/** Calls succeed again without any help, and no call that was told to try again has taken effect. */
async function expectRecovery({ running, readiness }, tills, storage) {
  const before = tills.acknowledged.length;
  await expect.poll(() => tills.acknowledged.length, LONG_POLL).toBeGreaterThan(before + 20);
  await tills.stop();
  expect(await readiness()).toBe(200);
  expect((await running.stop()).code).toBe(0);
  expect(tills.others.filter(({ code }) => code !== 'TE_REQ_01' && code !== 'ERROR')).toEqual([]);
  await expectNothingLost(
    storage,
    tills.acknowledged,
    tills.others.filter(({ code }) => code === 'TE_REQ_01'),
  );
}

const UNAVAILABLE = {
  statusCode: 503,
  message: expect.stringMatching(/database (is unavailable or full|did not confirm)/),
};

test(
  'while PostgreSQL restarts callers are told so, and afterwards all works again',
  LONG,
  async ({ onTestFinished }) => {
    const server = await startPostgres();
    onTestFinished(server.remove);
    const storage = { ...emptyFolder(), DATABASE_URL: `${server.url}/postgres`, SECRET_KEY };
    const product = await startWithPacks(storage, onTestFinished);
    const { running, supplier, readiness, soap, active } = product;
    const page = await openLiveSocket(running.url, supplier.token);
    const closed = once(page.socket, 'close');
    const tills = startDispensing(soap, active);
    await expect.poll(() => tills.acknowledged.length).toBeGreaterThan(50);

    server.stop();
    expect(await readiness()).toBe(503);
    expect((await supplier.call('GET', '/sandbox/transactions')).body).toMatchObject(UNAVAILABLE);
    const refused = await soap.send('G482');
    expect(refused.code).toBe('TE_REQ_01');
    await expect.poll(running.output).toContain(`"reqId":"${refused.headers['x-request-id']}"`);
    server.start();

    // The page may have missed events, so its socket is closed and it fetches everything again.
    expect((await closed)[0]).toBe(1013);
    const reopened = await openLiveSocket(running.url, supplier.token);
    await expect.poll(reopened.topics).toContain('new-calls');
    await expectRecovery(product, tills, storage);
  },
);

test('while PostgreSQL is read-only, readiness fails and callers are told to try again', async ({ onTestFinished }) => {
  const storage = await freshStorage();
  const { running, soap, readiness } = await startWithPacks(storage, onTestFinished, 1);
  const address = new URL(storage.DATABASE_URL);
  const name = address.pathname.slice(1);
  const asOwner = (text) => query(new URL('postgres', address).href, text);
  await asOwner(`alter database ${name} set default_transaction_read_only = on`);
  await asOwner(`select pg_terminate_backend(pid) from pg_stat_activity where datname = '${name}'`);
  await expect.poll(async () => (await fetch(`${running.url}/api/health/readiness`)).text()).toContain('read-only');
  expect((await soap.send('G482')).code).toBe('TE_REQ_01');
  await asOwner(`alter database ${name} reset default_transaction_read_only`);
  await expect.poll(async () => [await readiness(), (await soap.send('G482')).code]).toEqual([200, 'SUCCESS']);
});

test('a demo stops when serve starts on its database', async ({ onTestFinished }) => {
  const storage = await freshStorage();
  const demo = await startProcess('demo', storage);
  onTestFinished(() => demo.stop());
  const served = await startProcess('serve', { ...storage, SMTP_URL: 'smtp://127.0.0.1:9' });
  onTestFinished(() => served.stop());
  expect(await demo.ended).toMatchObject({ code: 1, output: expect.stringContaining('The demo does not run on') });
});

async function survivesFullDisk(storage, disk, onTestFinished) {
  const product = await startWithPacks(storage, onTestFinished);
  const { supplier, soap, active, readiness } = product;
  const tills = startDispensing(soap, active);
  await expect.poll(() => tills.acknowledged.length).toBeGreaterThan(50);
  disk.fill();
  await expect.poll(() => tills.others.map(({ code }) => code), LONG_POLL).toContain('TE_REQ_01');
  const body = { testCaseName: 'No room', productName: 'Till', productVersion: '1', packCount: 5000 };
  expect((await supplier.call('POST', '/std-test-package/create', { body })).body).toMatchObject(UNAVAILABLE);
  // The refused set frees the space that it had used.
  disk.fill();
  await expect.poll(readiness).toBe(503);
  disk.free();
  await expectRecovery(product, tills, storage);
}

test('the embedded database survives a full disk', LONG, async ({ onTestFinished }) => {
  const disk = await smallDisk(300);
  onTestFinished(disk.remove);
  await survivesFullDisk({ DATA_DIR: join(disk.path, 'data') }, disk, onTestFinished);
});

test(
  'the embedded database crashes when its log has no space, and opens again once there is space',
  LONG,
  async ({ onTestFinished }) => {
    const disk = await smallDisk(120);
    onTestFinished(disk.remove);
    await inspect({ DATA_DIR: join(disk.path, 'data') }, async (run) => {
      await run('create table kept as select 1 as value');
      disk.fill();
      const crash = await run(`select pg_logical_emit_message(true, 'filler', repeat('x', 40000000))`).catch(
        (error) => error,
      );
      expect(crash.cause.message).toMatch(/has stopped/);
      await expect(run('select value from kept')).rejects.toThrow();
      disk.free();
      await expect
        .poll(() => run('update kept set value = value + 1 returning value'), LONG_POLL)
        .toEqual([{ value: 2 }]);
    });
  },
);

test('the product survives a full disk under PostgreSQL', LONG, async ({ onTestFinished }) => {
  const disk = await smallDisk(200, postgresUser());
  const server = await startPostgres();
  onTestFinished(() => [server.remove(), disk.remove()]);
  await query(`${server.url}/postgres`, `create tablespace small location '${disk.path}'`);
  await query(`${server.url}/postgres`, 'create database portal tablespace small');
  await survivesFullDisk({ ...emptyFolder(), DATABASE_URL: `${server.url}/portal`, SECRET_KEY }, disk, onTestFinished);
});

test(
  'broken connections do not use up the pool, and readiness fails while the network hangs',
  LONG,
  async ({ onTestFinished }) => {
    const storage = await freshStorage();
    const address = new URL(storage.DATABASE_URL);
    const port = Number(address.port);
    let failure;
    const held = [];
    const network = createServer((client) => {
      const server = connect(port, '127.0.0.1');
      for (const [one, other] of [
        [client, server],
        [server, client],
      ])
        one.on('error', () => {}).on('close', () => other.destroy());
      server.pipe(client);
      client.on('data', (bytes) => {
        if (failure === 'hangs') held.push(() => server.write(bytes));
        else if (failure === 'breaks at begin' && bytes.includes('begin\0')) client.destroy();
        else server.write(bytes);
      });
    });
    await once(network.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => void network.close());
    address.port = network.address().port;
    const { soap, readiness } = await startWithPacks({ ...storage, DATABASE_URL: address.href }, onTestFinished, 1);

    failure = 'breaks at begin';
    for (let call = 0; call < 25; call += 1) expect((await soap.send('G482')).code).toBe('TE_REQ_01');
    failure = undefined;
    expect((await soap.send('G482')).code).toBe('SUCCESS');
    failure = 'hangs';
    expect(await readiness()).toBe(503);
    failure = undefined;
    for (const send of held) send();
    await expect.poll(readiness).toBe(200);
  },
);
