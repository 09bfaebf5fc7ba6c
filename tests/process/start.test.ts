import { exec } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { isAbsolute, join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { issueServerCertificate, loadAuthority } from '../../src/server/sandbox/pki/authority.ts';
import { runCli, startProcess, TESTING } from '../support/cli.ts';
import { runCommand } from '../support/command-in-process.ts';
import { portalClient } from '../support/portal-client.ts';
import { freePorts } from '../support/ports.ts';
import { demoSoapClient } from '../support/soap-client.ts';
import { emptyFolder, freshStorage } from '../support/storage.ts';

test.each([
  ['demo', { PORT: 'eighty' }, 'PORT must be a port number from 1 to 65535.'],
  ['serve', {}, 'SMTP_URL is required under serve, which has no inbox of its own.'],
])('%s with %j stops with one sentence', async (command, env, sentence) => {
  expect(await runCli([command], { ...emptyFolder(), ...env })).toEqual({
    code: 1,
    output: `${sentence}\n`,
  });
});

test('the command reads .env in its working folder', async () => {
  const { DATA_DIR: cwd } = emptyFolder();
  writeFileSync(join(cwd, '.env'), '\ufeffPORT = "none"\r\n  # a comment\r\nCAPTCHA=maybe\r\n', 'utf16le');
  expect((await runCli([], { PORT: '3999' }, { cwd })).output).toMatch(/^CAPTCHA must/);
});

test('a port in use stops the start with one sentence', async () => {
  const env = { ...(await freshStorage()), ...(await freePorts()) };
  const occupant = createServer().listen(env.PORT, '127.0.0.1');
  await once(occupant, 'listening');
  expect(await runCli([], env).finally(() => occupant.close())).toEqual({
    code: 1,
    output: `Port ${env.PORT} is in use on 127.0.0.1; stop what holds it, or set PORT to another port.\n`,
  });
});

test('the demo says where everything is, locks its folder, and loses no acknowledged call when it is killed', async ({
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

test('serve warns of what is unsafe, and uses the operator’s own certificate', async ({ onTestFinished }) => {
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
});

test('the staff command adds, disables and resets, and names a mistake', async () => {
  const storage = await freshStorage();
  const staff = (...args) => runCommand(['staff', ...args], storage);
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
  expect((await runCli(['staff', 'list'], storage)).output).toContain(
    'rita@staff.example\trita@staff.example\tReviewer\tbe,nl\tinvited\n',
  );
});
