// The product loads this with --import, so it also runs in the embedded database's thread, which does the syncs.
// It records each sync in DISK_FAULTS/syncs, and fails those that DISK_FAULTS/fault.json describes.
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { join } from 'node:path';
import { isMainThread } from 'node:worker_threads';

const folder = process.env.DISK_FAULTS;
const { openSync, fsyncSync } = fs;
const paths = new Map();

function currentFault() {
  const file = join(folder, 'fault.json');
  return fs.existsSync(file) ? JSON.parse(fs.readFileSync(file, 'utf8') || '{}') : {};
}

if (currentFault().platform && !isMainThread)
  Object.defineProperty(process, 'platform', { value: currentFault().platform });

fs.openSync = (path, ...rest) => {
  const descriptor = openSync(path, ...rest);
  paths.set(descriptor, String(path));
  return descriptor;
};

fs.fsyncSync = (descriptor) => {
  const target = fs.fstatSync(descriptor).isDirectory() ? 'folder' : paths.get(descriptor);
  const { code, on } = currentFault();
  if (code && !isMainThread && target.includes(on)) throw Object.assign(new Error(`${code}: fsync`), { code });
  fsyncSync(descriptor);
  fs.appendFileSync(join(folder, 'syncs'), `${target}\n`);
};
syncBuiltinESMExports();
