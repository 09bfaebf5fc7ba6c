import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { issueServerCertificate, loadAuthority } from '../../src/server/sandbox/pki/authority.ts';
import { runCli, startProcess, TESTING } from '../support/cli.ts';
import { runCommand } from '../support/command-in-process.ts';
import { freePorts } from '../support/ports.ts';
import { demoSoapClient } from '../support/soap-client.ts';
import { emptyFolder, freshStorage } from '../support/storage.ts';

test.each([
  ['demo', { PORT: 'eighty' }, 'PORT must be a port number from 1 to 65535.'],
  ['serve', {}, 'SMTP_URL is required for "serve", because only the demo has a built-in inbox.'],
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
  expect((await running.stop('SIGTERM')).code).toBe(0);
});

test('the staff command adds, disables and resets, and names a mistake', async () => {
  const storage = await freshStorage();
  const staff = (...args) => runCommand(['staff', ...args], storage);
  expect(await runCli(['staff', 'add', 'rita@staff.example'], storage)).toEqual({
    code: 1,
    output:
      'countries: A reviewer needs at least one country. Add --countries be,pt, or --admin for an administrator.\n',
  });
  expect((await staff('add', 'rita@staff.example', '--countries', 'BE, nl', '--name', 'Rita Sample')).output).toContain(
    '/console/set-password?t=',
  );
  expect((await staff('list')).output.split('\n')).toEqual(
    expect.arrayContaining([
      'rita@staff.example\tRita Sample\tReviewer\tbe,nl\tinvited',
      'admin@sample.example\tSample Administrator\tAdministrator\tall\tactive',
    ]),
  );
  await staff('add', 'omar@staff.example', '--countries', 'be,nl', '--edits-requirements-of', 'NL');
  expect((await staff('list')).output).toContain('be,nl\tinvited\tedits the requirements of nl\n');
  await staff('disable', 'Rita@staff.example');
  expect((await staff('list')).output).toContain('Reviewer\tbe,nl\tdisabled');
  expect((await staff('reset', 'rita@staff.example')).output).toContain('/console/set-password?t=');
});
