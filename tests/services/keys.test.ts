import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import pg from 'pg';
import { expect, test } from 'vitest';
import { launch, runCli, startProcess } from '../support/cli.ts';
import { query } from '../support/postgres-server.ts';
import { demoSoapClient } from '../support/soap-client.ts';
import { emptyFolder, freshStorage } from '../support/storage.ts';

const NEW_SECRET_KEY = 'a new key, which is long enough to be one';
const ROTATE = ['keys', 'rotate'];
const opens = async (env) => (await runCli(['staff', 'list'], env)).code === 0;

test('a rotation is refused while an instance runs, changes nothing when killed, and can be run twice', async ({
  onTestFinished,
}) => {
  const old = await freshStorage();
  const rotating = { ...old, NEW_SECRET_KEY };
  const sealed = () => query(old.DATABASE_URL, 'select * from keys order by name');
  const before = await sealed();
  const first = await startProcess('demo', old);
  onTestFinished(() => first.stop());
  expect((await runCli(ROTATE, rotating)).output).toContain('An instance is running');
  const soap = demoSoapClient(first.demo);
  await first.stop();
  expect((await runCli(ROTATE, old)).output).toMatch(/^NEW_SECRET_KEY is required/);
  expect((await runCli(ROTATE, { ...rotating, SECRET_KEY: 'x'.repeat(32) })).output).toMatch(/^SECRET_KEY is not/);

  // A lock on the last key's row stops the rotation after it has sealed all the other keys again.
  const blocker = new pg.Client(old.DATABASE_URL);
  await blocker.connect();
  await blocker.query('begin; select from keys order by name desc limit 1 for update');
  const interrupted = launch(ROTATE, rotating);
  const others = () =>
    query(
      old.DATABASE_URL,
      `select wait_event_type as wait from pg_stat_activity where application_name = 'nmvs-portal' and datname = current_database()`,
    );
  await expect.poll(others).toEqual([{ wait: 'Lock' }]);
  await interrupted.stop('SIGKILL');
  await blocker.end();
  await expect.poll(others).toEqual([]);
  expect(await sealed()).toEqual(before);

  expect((await runCli(ROTATE, rotating)).output).toContain('are now encrypted');
  expect((await runCli(ROTATE, rotating)).output).toContain('were already encrypted');
  expect(await opens(old)).toBe(false);
  const again = await startProcess('demo', { ...first.env, SECRET_KEY: NEW_SECRET_KEY });
  onTestFinished(() => again.stop());
  expect(again.demo).toEqual(first.demo);
  expect((await soap.send('G482')).code).toBe('SUCCESS');
});

test('a generated key is replaced in its file, wherever the rotation is interrupted', async () => {
  const storage = emptyFolder();
  const file = join(storage.DATA_DIR, 'secret.key');
  const key = () => readFileSync(file, 'utf8');
  expect(await opens(storage)).toBe(true);
  const first = key();

  // Before the commit: the new key is on disk, and the database does not use it yet.
  writeFileSync(`${file}.next`, NEW_SECRET_KEY);
  expect([await opens(storage), key()]).toEqual([true, first]);

  // After the commit: the database is sealed under the new key, and the old one is still in place.
  const killAtRename = `import fs from 'node:fs'; import { syncBuiltinESMExports as sync } from 'node:module';
    import { isMainThread } from 'node:worker_threads';
    if (isMainThread) fs.renameSync = () => process.kill(process.pid, 'SIGKILL'); sync();`;
  const nodeArgs = ['--import', `data:text/javascript,${encodeURIComponent(killAtRename)}`];
  expect([(await runCli(ROTATE, storage, { nodeArgs })).code, key()]).toEqual([null, first]);
  expect(await opens(storage)).toBe(true);
  const second = key();

  expect((await runCli(ROTATE, storage)).output).toContain(`The new key is in ${file}`);
  expect(new Set([first, second, key()]).size).toBe(3);
  expect([await opens(storage), await opens({ ...storage, SECRET_KEY: second })]).toEqual([true, false]);
  expect(readdirSync(storage.DATA_DIR)).not.toContain('secret.key.next');
  const oldKeys = join(storage.DATA_DIR, 'old-keys');
  const kept = readdirSync(oldKeys).map((name) => readFileSync(join(oldKeys, name), 'utf8'));
  expect(kept.sort()).toEqual([first, second].sort());
});
