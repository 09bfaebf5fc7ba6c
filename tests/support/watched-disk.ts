import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { emptyFolder } from './storage.ts';

/** Start the product with `env` and `options` to see its syncs, and to make them fail. */
export function watchedDisk() {
  const { DATA_DIR: folder } = emptyFolder();
  return {
    env: { DISK_FAULTS: folder },
    options: { nodeArgs: ['--import', new URL('disk-faults.mjs', import.meta.url).href] },
    syncs: () => readFileSync(join(folder, 'syncs'), 'utf8').split('\n'),
    fail: (fault) => writeFileSync(join(folder, 'fault.json'), JSON.stringify(fault)),
    repair: () => rmSync(join(folder, 'fault.json')),
  };
}
