import { exec } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { isAbsolute, join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { issueServerCertificate, loadAuthority } from '../../src/server/sandbox/pki/authority.ts';
import { runCli, startProcess, TESTING } from '../support/cli.ts';
import { factIn, linkIn, PASSWORD, portalClient } from '../support/portal-client.ts';
import { freePorts } from '../support/ports.ts';
import { demoSoapClient } from '../support/soap-client.ts';
import { freshStorage } from '../support/storage.ts';

test.each([
  ['demo', { PORT: 'eighty' }, 'PORT must be a port number from 1 to 65535.'],
  [
    'demo',
    { SANDBOX_PORT: '8443,70000' },
    'SANDBOX_PORT must be one or more port numbers from 1 to 65535, separated by commas.',
  ],
  ['demo', { SECRET_KEY: 'short' }, 'SECRET_KEY must be at least 32 characters long.'],
  ['demo', { CAPTCHA: 'maybe' }, 'CAPTCHA must be on or off.'],
  [
    'demo',
    { PUBLIC_URL: 'portal.example' },
    'PUBLIC_URL must be an http or https address without a path, such as https://portal.example.org.',
  ],
  ['demo', { DATABASE_URL: 'postgres://user:s3cret@127.0.0.1/x' }, 'SECRET_KEY is required with DATABASE_URL.'],
  ['serve', {}, 'SMTP_URL is required under serve, which has no inbox of its own.'],
  [
    'serve',
    { SMTP_URL: 'smtp://127.0.0.1', PUBLIC_URL: 'http://portal.example' },
    'PUBLIC_URL must be https, or on loopback, under serve.',
  ],
])('%s with %j stops with one sentence', async (command, env, sentence) => {
  expect(await runCli([command], { ...(await freshStorage({ empty: true })), ...env })).toEqual({
    code: 1,
    output: `${sentence}\n`,
  });
});

test('.env is read as Windows editors save it, and the environment wins over it', async () => {
  const { DATA_DIR: cwd } = await freshStorage({ empty: true });
  for (const encoding of ['utf8', 'utf16le']) {
    writeFileSync(join(cwd, '.env'), '\ufeffPORT = "none"\r\n  # a comment\r\nCAPTCHA=maybe\r\n', encoding);
    expect((await runCli([], {}, { cwd })).output).toMatch(/^PORT must/);
    expect((await runCli([], { PORT: '3999' }, { cwd })).output).toMatch(/^CAPTCHA must/);
  }
});

test.each(['PORT', 'SANDBOX_PORT'])('a %s in use stops the start with one sentence', async (name) => {
  const env = { ...(await freshStorage()), ...(await freePorts()) };
  const squatter = createServer().listen(env[name], '127.0.0.1');
  await once(squatter, 'listening');
  const result = await runCli([], env).finally(() => squatter.close());
  expect(result).toEqual({
    code: 1,
    output: `Port ${env[name]} is in use on 127.0.0.1; stop what holds it, or set ${name} to another port.\n`,
  });
});

test('a wrong SECRET_KEY stops the start', async () => {
  const result = await runCli([], { ...(await freshStorage()), SECRET_KEY: 'x'.repeat(32) });
  expect(result).toEqual({ code: 1, output: 'SECRET_KEY is not the key that this database was written with.\n' });
});

test('the demo says where everything is, holds its folder, and keeps what it acknowledged through a kill', async ({
  onTestFinished,
}) => {
  const storage = await freshStorage();
  const first = await startProcess('demo', storage);
  onTestFinished(() => first.stop());
  const { demo } = first;
  expect(statSync(join(storage.DATA_DIR, 'demo.json')).mode & 0o777).toBe(0o600);
  expect(['caFile', 'certFile', 'keyFile', 'p12File'].every((name) => isAbsolute(demo.sandbox[name]))).toBe(true);
  await expect.poll(first.output).toContain('curl');
  for (const expected of [
    first.url,
    `${first.url}/demo`,
    demo.supplier.email,
    demo.reviewer.email,
    demo.admin.email,
    demo.inboxKey,
  ])
    expect(first.output()).toContain(expected);
  expect((await promisify(exec)(first.output().match(/^ *curl .*/m)[0])).stdout).toContain(
    '<ns1:Output>hello</ns1:Output>',
  );

  const second = await runCli([], { ...storage, ...(await freePorts()) });
  expect(second).toMatchObject({
    code: 1,
    output: expect.stringMatching(`^DATA_DIR .* is in use by nmvs-portal, process ${first.child.pid} .*\\n$`),
  });

  const supplier = await portalClient(first.url, demo).signIn(demo.supplier);
  const { active } = await supplier.createSet();
  await Promise.all(active.map((pack) => demoSoapClient(demo).send('G120', pack)));
  const log = await supplier.log();
  await first.stop('SIGKILL');

  const again = await startProcess('demo', first.env);
  onTestFinished(() => again.stop());
  expect(again.demo).toEqual(demo);
  expect(log).toHaveLength(21);
  expect(await supplier.log()).toEqual(log);
  expect(await demoSoapClient(demo).send('G110', active[19])).toMatchObject({ state: 'INACTIVE', reason: 'SUPPLIED' });
  expect((await again.stop('SIGINT')).code).toBe(0);
});

test('no token or password reaches the output, at its most talkative', async ({ onTestFinished }) => {
  const running = await startProcess('demo', { ...(await freshStorage()), ...TESTING, LOG_LEVEL: 'debug' });
  onTestFinished(() => running.stop());
  const { demo } = running;
  const portal = portalClient(running.url, demo);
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
  const { output } = await running.stop();
  expect(output).toContain('/api/std-test-package/download/');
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

test('serve warns of what is unsafe, and uses the operator’s own certificate, also once it is renewed', async ({
  onTestFinished,
}) => {
  const storage = await freshStorage();
  const authority = await loadAuthority({ obtain: (_name, create) => create() });
  const own = await issueServerCertificate(authority, ['127.0.0.1'], new Date(Date.now() + 1e7));
  const files = {
    SANDBOX_TLS_CERT: join(storage.DATA_DIR, 'own.pem'),
    SANDBOX_TLS_KEY: join(storage.DATA_DIR, 'own.key'),
  };
  writeFileSync(files.SANDBOX_TLS_CERT, own.certificatePem + authority.certificatePem);
  writeFileSync(files.SANDBOX_TLS_KEY, own.keyPem);
  const running = await startProcess('serve', {
    ...storage,
    ...files,
    ...TESTING,
    SMTP_URL: `smtp://127.0.0.1:${(await freePorts()).PORT}`,
  });
  onTestFinished(() => running.stop());
  await expect
    .poll(running.output)
    .toMatch(/sample accounts are now disabled.*CAPTCHA is off.*RATE_LIMITS is off.*There is no administrator/s);
  const soap = demoSoapClient(JSON.parse(readFileSync(join(storage.DATA_DIR, 'demo.json'), 'utf8'))).with({
    url: running.sandboxUrl,
  });
  await expect(soap.ping()).rejects.toThrow(/self.signed/);
  expect((await soap.with({ ca: authority.certificatePem }).ping()).status).toBe(200);

  const nextAuthority = await loadAuthority({ obtain: (_name, create) => create() });
  const renewed = await issueServerCertificate(nextAuthority, ['127.0.0.1'], new Date(Date.now() + 1e7));
  const pingTrusting = async ({ certificatePem: ca }) => (await soap.with({ ca }).ping()).status;
  writeFileSync(files.SANDBOX_TLS_CERT, renewed.certificatePem);
  await expect.poll(running.output).toContain('could not be renewed');
  expect(await pingTrusting(authority)).toBe(200);
  writeFileSync(files.SANDBOX_TLS_KEY, renewed.keyPem);
  await expect.poll(() => pingTrusting(nextAuthority)).toBe(200);
});

test('the staff command adds, disables and resets, and names a mistake', async () => {
  const storage = await freshStorage();
  const staff = (...args) => runCli(['staff', ...args], storage);
  expect(await staff('add', 'rita@staff.example')).toEqual({
    code: 1,
    output: 'countries: A reviewer needs at least one country.\n',
  });
  expect((await staff('add', 'rita@staff.example', '--countries', 'BE, nl')).output).toContain(
    '/console/set-password?t=',
  );
  await staff('disable', 'Rita@staff.example');
  expect((await staff('list')).output).toContain('Reviewer\tbe,nl\tdisabled');
  expect((await staff('reset', 'rita@staff.example')).output).toContain('/console/set-password?t=');
});
