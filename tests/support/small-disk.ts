import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { truncateSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/**
 * A file system in memory that needs no root. It is mounted in the namespace of a process that only waits.
 * Tests reach it through that process's /proc entry, and it disappears when the process ends.
 */
export async function smallDisk(megabytes, user = {}) {
  const mount = `mount -t tmpfs -o size=${megabytes}m,mode=700 none "$0" && echo mounted && exec cat`;
  const holder = spawn('unshare', ['--map-root-user', '--mount', 'sh', '-c', mount, tmpdir()], { ...user, cwd: '/' });
  const [first] = await Promise.race([once(holder.stdout, 'data'), once(holder.stderr, 'data')]);
  if (!String(first).startsWith('mounted')) throw new Error(`This test needs Linux with user namespaces: ${first}`);
  const path = `/proc/${holder.pid}/root${tmpdir()}`;
  const filler = join(path, 'filler');
  return {
    path,
    fill() {
      // This runs as the owner, because the file system knows no other user.
      const { stderr } = spawnSync('dd', ['if=/dev/zero', `of=${filler}`, 'bs=1M'], {
        ...user,
        env: { ...process.env, LC_ALL: 'C' },
      });
      if (!stderr.includes('No space left')) throw new Error(`The disk was not filled: ${stderr}`);
    },
    free: () => truncateSync(filler),
    remove: () => void holder.kill(),
  };
}
