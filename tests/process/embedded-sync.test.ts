import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { runCli, startProcess } from '../support/cli.ts';
import { portalClient } from '../support/portal-client.ts';
import { demoSoapClient } from '../support/soap-client.ts';
import { emptyFolder, freshStorage } from '../support/storage.ts';

const options = { nodeArgs: ['--import', new URL('../support/disk-faults.mjs', import.meta.url).href] };

function watchedDisk() {
  const { DATA_DIR: folder } = emptyFolder();
  return {
    env: { DISK_FAULTS: folder },
    syncs: () => readFileSync(join(folder, 'syncs'), 'utf8').split('\n'),
    fail: (fault) => writeFileSync(join(folder, 'fault.json'), JSON.stringify(fault)),
    repair: () => rmSync(join(folder, 'fault.json')),
  };
}

test('a call is synced before its answer, and is not acknowledged when the sync fails', async ({ onTestFinished }) => {
  const disk = watchedDisk();
  const running = await startProcess('demo', { ...(await freshStorage()), ...disk.env }, options);
  onTestFinished(() => running.stop());
  const portal = portalClient(running.url, running.demo);
  const supplier = await portal.signIn(running.demo.supplier);
  const soap = demoSoapClient(running.demo);
  const [unsynced, later, ...packs] = (await supplier.createSet()).active;
  const logSyncs = () => disk.syncs().filter((path) => path.includes('pg_wal')).length;
  for (const pack of packs) {
    const before = logSyncs();
    expect((await soap.send('G120', pack)).code).toBe('SUCCESS');
    expect(logSyncs()).toBeGreaterThan(before);
  }

  disk.fail({ code: 'EIO', on: 'pg_wal' });
  expect((await soap.send('G120', unsynced)).code).toMatch(/^(ERROR|TE_REQ_01)$/);
  expect((await supplier.call('PUT', '/user/newsletter/subscribe', { body: { optIn: true } })).status).toBe(503);
  expect((await portal.call('GET', '/health/readiness')).status).toBe(503);
  await expect.poll(running.output).toContain('could not sync to disk, EIO');

  disk.repair();
  await expect.poll(async () => (await soap.send('G120', later)).code).toBe('SUCCESS');
  expect((await soap.bulk('G115', packs)).packs.map(({ reason }) => reason)).toEqual(packs.map(() => 'SUPPLIED'));
});

test('folders are not synced on Windows, and elsewhere a refused sync stops the start in one sentence', async () => {
  const disk = watchedDisk();
  const env = { ...(await freshStorage()), ...disk.env };
  // The start that follows a kill syncs every folder.
  await (await startProcess('demo', env)).stop('SIGKILL');
  disk.fail({ code: 'EPERM', on: 'folder' });
  expect(await runCli(['staff', 'list'], env, options)).toEqual({
    code: 1,
    output: expect.stringMatching(/^The database in DATA_DIR could not be opened.*could not sync to disk, EPERM.*\n$/),
  });
  disk.fail({ code: 'EPERM', on: 'folder', platform: 'win32' });
  expect(await runCli(['staff', 'list'], env, options)).toMatchObject({ code: 0 });
});
