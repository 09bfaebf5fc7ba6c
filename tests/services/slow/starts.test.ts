import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { issueServerCertificate, loadAuthority } from '../../../src/server/sandbox/pki/authority.ts';
import { runCli, startProcess, TESTING } from '../../support/cli.ts';
import { freePorts } from '../../support/ports.ts';
import { demoSoapClient } from '../../support/soap-client.ts';
import { freshStorage, ON_POSTGRES } from '../../support/storage.ts';
import { watchedDisk } from '../../support/watched-disk.ts';

describe.skipIf(ON_POSTGRES)('on the embedded database', () => {
  test.each(['PORT', 'SANDBOX_PORT'])('a %s in use stops the start with one sentence', async (name) => {
    const env = { ...(await freshStorage()), ...(await freePorts()) };
    const occupant = createServer().listen(env[name], '127.0.0.1');
    await once(occupant, 'listening');
    const result = await runCli([], env).finally(() => occupant.close());
    expect(result).toEqual({
      code: 1,
      output: `Port ${env[name]} is in use on 127.0.0.1; stop what holds it, or set ${name} to another port.\n`,
    });
  });

  test('a wrong SECRET_KEY stops the start', async () => {
    const result = await runCli([], { ...(await freshStorage()), SECRET_KEY: 'x'.repeat(32) });
    expect(result).toEqual({ code: 1, output: 'SECRET_KEY is not the key that this database was written with.\n' });
  });

  test('serve uses the operator’s renewed certificate without a restart', async ({ onTestFinished }) => {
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

  test('folders are not synced on Windows, and elsewhere a failed sync stops the start in one sentence', async () => {
    const disk = watchedDisk();
    const env = { ...(await freshStorage()), ...disk.env };
    // The start that follows a kill syncs every folder.
    await (await startProcess('demo', env)).stop('SIGKILL');
    disk.fail({ code: 'EPERM', on: 'folder' });
    expect(await runCli(['staff', 'list'], env, disk.options)).toEqual({
      code: 1,
      output: expect.stringMatching(
        /^The database in DATA_DIR could not be opened.*could not sync to disk, EPERM.*\n$/,
      ),
    });
    disk.fail({ code: 'EPERM', on: 'folder', platform: 'win32' });
    expect(await runCli(['staff', 'list'], env, disk.options)).toMatchObject({ code: 0 });
  });
});
