import { once } from 'node:events';
import fs from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { lockFolder } from '../../src/server/platform/database/folder-lock.ts';
import { launch } from '../support/cli.ts';
import { emptyFolder } from '../support/storage.ts';

const BUILT = new URL('../../dist/server/platform/database/folder-lock.js', import.meta.url).href;

/** Starts another process that takes the lock and then blocks its thread. It may not load native add-ons. */
async function busyHolder(folder) {
  const main = join(emptyFolder().DATA_DIR, 'holder.mjs');
  const script = `await (await import('${BUILT}')).lockFolder(process.argv[2]);
    (await import('node:fs')).writeSync(1, 'locked');
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 100_000);`;
  fs.writeFileSync(main, script);
  const holder = launch([folder], { DATA_DIR: folder }, { main, nodeArgs: ['--no-addons'] });
  await Promise.race([once(holder.child.stdout, 'data'), holder.ended]);
  expect(holder.output()).toBe('locked');
  return holder;
}

test.for([
  ['short', 'data'],
  ['too long for a socket', 'données '.repeat(20)],
])(
  'a busy process keeps its lock on a folder whose path is %s, and a kill releases the lock at once',
  async ([, name], { onTestFinished }) => {
    const folder = join(emptyFolder().DATA_DIR, name);
    const holder = await busyHolder(folder);
    onTestFinished(() => holder.stop('SIGKILL'));
    await expect(lockFolder(folder)).rejects.toThrow(`is in use by nmvs-portal, process ${holder.child.pid} `);
    (await lockFolder(`${folder}2`))();
    await holder.stop('SIGKILL');
    (await lockFolder(folder))();
    expect(fs.readdirSync(join(folder, 'locks'))).toEqual([]);
  },
);

test('when many ask for a folder’s lock at once, one gets it', async () => {
  const { DATA_DIR } = emptyFolder();
  const attempts = await Promise.allSettled(Array.from({ length: 6 }, () => lockFolder(DATA_DIR)));
  const winners = attempts.filter(({ status }) => status === 'fulfilled');
  for (const { value: release } of winners) release();
  expect(winners).toHaveLength(1);
});

test('on a network file system, a lock from another machine is respected', async ({ onTestFinished }) => {
  const { DATA_DIR } = emptyFolder();
  fs.mkdirSync(join(DATA_DIR, 'locks'));
  fs.writeFileSync(join(DATA_DIR, 'locks/a1.claim'), 'nmvs-portal, process 1 on elsewhere, since today');
  const nfs = vi.spyOn(fs, 'statfsSync').mockReturnValue({ type: 0x6969 });
  onTestFinished(() => nfs.mockRestore());
  await expect(lockFolder(DATA_DIR)).rejects.toThrow(/on elsewhere.*delete .*a1\.claim/);
  nfs.mockRestore();
  (await lockFolder(DATA_DIR))();
});

test('every package with native code for Linux also has a build for musl, as on Alpine', () => {
  const root = join(import.meta.dirname, '../..');
  const { packages } = JSON.parse(fs.readFileSync(join(root, 'package-lock.json'), 'utf8'));
  const native = Object.keys(packages).filter(
    (path) =>
      path &&
      !packages[path].dev &&
      fs.existsSync(join(root, path)) &&
      fs.readdirSync(join(root, path), { recursive: true }).some((file) => file.endsWith('.node')),
  );
  expect(
    native.filter(
      (path) =>
        !/-(darwin|win32)-/.test(path) &&
        !/-musl$/.test(path) &&
        !packages[path.replace(/-gnu$/, '-musl')]?.libc?.includes('musl'),
    ),
  ).toEqual([]);
  expect(native).not.toEqual([]);
});
