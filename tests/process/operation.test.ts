import { exec } from 'node:child_process';
import { once } from 'node:events';
import { statSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { runCli, startProcess, TESTING } from '../support/cli.ts';
import { factIn, linkIn, PASSWORD, portalClient } from '../support/portal-client.ts';
import { freePort, freePorts } from '../support/ports.ts';
import { demoSoapClient, pathOf } from '../support/soap-client.ts';
import { freshStorage } from '../support/storage.ts';
import { watchedDisk } from '../support/watched-disk.ts';

// A start takes seconds, so these tests follow one demo in order, from its start through a kill to its shutdown.
const disk = watchedDisk();
const METRICS_PORT = String(await freePort());
let running;
let portal;
let soap;
let sampleSupplier;

beforeAll(async () => {
  const env = { ...(await freshStorage()), ...TESTING, ...disk.env, METRICS_PORT, LOG_LEVEL: 'debug' };
  running = await startProcess('demo', env, disk.options);
  portal = portalClient(running.url, running.demo);
  soap = demoSoapClient(running.demo);
  sampleSupplier = await portal.signIn(running.demo.supplier);
});
afterAll(() => running?.stop());

test('requests can be traced and counted', async () => {
  await sampleSupplier.createSet();
  const ids = [
    (await portal.call('GET', '/nothing')).headers.get('x-request-id'),
    (await soap.ping()).headers['x-request-id'],
  ];
  await soap.with({ cert: undefined, key: undefined }).ping();
  const lines = () =>
    running
      .output()
      .split('\n')
      .filter((line) => /^\{.*\}$/.test(line))
      .map((line) => JSON.parse(line));
  await expect
    .poll(lines)
    .toEqual(
      expect.arrayContaining([
        expect.objectContaining({ reqId: ids[0], res: { statusCode: 404 } }),
        expect.objectContaining({ reqId: ids[1], end: 'answered' }),
      ]),
    );

  const metrics = await (await fetch(`http://127.0.0.1:${METRICS_PORT}/metrics`)).text();
  expect(metrics.split('\n')).toEqual(
    expect.arrayContaining([
      'nmvs_database_up 1',
      'nmvs_jobs{state="failed"} 0',
      'nmvs_sandbox_call_seconds_count{service="SinglePack",end="answered"} 1',
      'nmvs_sandbox_call_seconds_count{service="SinglePack",end="no_certificate"} 1',
      'nmvs_portal_request_seconds_count{method="GET",route="/api/std-test-package/download/:id",status="200"} 1',
    ]),
  );
  for (const path of ['/metrics', '/api/metrics'])
    expect(await (await fetch(running.url + path)).text()).not.toContain('nmvs_database_up');
});

test('the demo says where everything is, and its curl command works', async () => {
  const { demo, url, env } = running;
  expect(statSync(join(env.DATA_DIR, 'demo.json')).mode & 0o777).toBe(0o600);
  expect(['caFile', 'certFile', 'keyFile', 'p12File'].every((name) => isAbsolute(demo.sandbox[name]))).toBe(true);
  await expect.poll(running.output).toContain('curl');
  for (const expected of [
    url,
    `${url}/demo`,
    demo.supplier.email,
    demo.reviewer.email,
    demo.admin.email,
    demo.inboxKey,
  ])
    expect(running.output()).toContain(expected);
  expect((await promisify(exec)(running.output().match(/^ *curl .*/m)[0])).stdout).toContain(
    '<ns1:Output>hello</ns1:Output>',
  );
});

test('a second process cannot use the same folder', async () => {
  expect(await runCli([], { DATA_DIR: running.env.DATA_DIR, ...(await freePorts()) })).toMatchObject({
    code: 1,
    output: expect.stringMatching(`^DATA_DIR .* is in use by nmvs-portal, process ${running.child.pid} .*\\n$`),
  });
});

test('no token or password reaches the output at the debug level', async () => {
  const { demo } = running;
  const supplier = await portal.connectedSupplier();
  const set = await supplier.createSet();
  await supplier.soap.send('G120', set.active[0]);
  await portal.guest.post('/user/password/forgot', supplier);
  const links = [
    linkIn(await portal.mail(supplier.email, /Reset/)),
    linkIn(await portal.mail(supplier.email, /Confirm/)),
  ];
  const token = `token=${supplier.downloadToken}`;
  for (const url of [
    ...links,
    `${set.url}?${token}`,
    `${running.url}/api/nothing?${token}`,
    `${running.url}/%zz?${token}`,
  ])
    await (await fetch(url)).arrayBuffer();
  await fetch(`${running.url}/api/user/auth/login`, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: `{"password": ${PASSWORD}}`,
  });
  const tan = factIn(await portal.mail(supplier.email, /TAN/), 'TAN');
  // The log keeps the order of the requests, so all earlier lines have arrived when this one has.
  const lastId = (await portal.call('GET', '/nothing')).headers.get('x-request-id');
  await expect.poll(running.output).toContain(lastId);
  const output = running.output();
  expect(output).toContain(`/api/std-test-package/download/${set.id}`);
  const secrets = [
    PASSWORD,
    tan,
    supplier.token,
    supplier.downloadToken,
    supplier.soap.settings.password,
    ...links.map((link) => link.searchParams.get('t')),
  ];
  for (const secret of [
    ...secrets,
    demo.supplier.password,
    demo.reviewer.password,
    demo.admin.password,
    demo.sandbox.password,
    demo.sandbox.p12Passphrase,
  ]) {
    expect(output).not.toContain(secret);
  }
});

test('a call is synced before its answer, and is not acknowledged when the sync fails', async () => {
  const [unsynced, later, ...packs] = (await sampleSupplier.createSet()).active;
  const logSyncs = () => disk.syncs().filter((path) => path.includes('pg_wal')).length;
  for (const pack of packs) {
    const before = logSyncs();
    expect((await soap.send('G120', pack)).code).toBe('SUCCESS');
    expect(logSyncs()).toBeGreaterThan(before);
  }

  disk.fail({ code: 'EIO', on: 'pg_wal' });
  expect((await soap.send('G120', unsynced)).code).toMatch(/^(ERROR|TE_REQ_01)$/);
  expect((await sampleSupplier.call('PUT', '/user/newsletter/subscribe', { body: { optIn: true } })).status).toBe(503);
  expect((await portal.call('GET', '/health/readiness')).status).toBe(503);
  await expect.poll(running.output).toContain('could not sync to disk, EIO');

  disk.repair();
  await expect.poll(async () => (await soap.send('G120', later)).code).toBe('SUCCESS');
  expect((await soap.bulk('G115', packs)).packs.map(({ reason }) => reason)).toEqual(packs.map(() => 'SUPPLIED'));
});

test('a kill loses no acknowledged call, and the next start has the same samples', async () => {
  const { demo, env } = running;
  const { active } = await sampleSupplier.createSet();
  const answers = await soap.sendEach('G120', active);
  // Earlier calls may still get a diagnosis, so only these calls are compared.
  const newestCalls = () => sampleSupplier.log({ limit: active.length });
  const log = await newestCalls();
  await running.stop('SIGKILL');

  running = await startProcess('demo', env);
  soap = demoSoapClient(demo);
  expect(running.demo).toEqual(demo);
  expect(log.map(({ nmvsTrxId }) => nmvsTrxId)).toEqual(expect.arrayContaining(answers.map(({ trxId }) => trxId)));
  expect(await newestCalls()).toEqual(log);
  expect(await soap.send('G110', active[19])).toMatchObject({ state: 'INACTIVE', reason: 'SUPPLIED' });
});

test('a shutdown answers the calls in flight', async () => {
  const set = await sampleSupplier.createSet();
  // The server has asked for each body, so each call is in flight when the signal comes.
  const open = [];
  const hold = (request) => open.push(once(request, 'continue').then(() => request));
  const answers = set.active.map(() => soap.post(pathOf('SinglePack'), hold, { headers: { expect: '100-continue' } }));
  const requests = await Promise.all(open);
  const ended = running.stop('SIGINT');
  await expect
    .poll(() =>
      fetch(running.url).then(
        () => 'open',
        () => 'closed',
      ),
    )
    .toBe('closed');
  for (const [index, request] of requests.entries()) request.end(soap.xml('G120', set.active[index]));
  expect((await Promise.all(answers)).map(({ code }) => code)).toEqual(set.active.map(() => 'SUCCESS'));
  const { code, output } = await ended;
  expect(code).toBe(0);
  for (const secret of [sampleSupplier.token, sampleSupplier.password, soap.settings.password])
    expect(output).not.toContain(secret);
});
