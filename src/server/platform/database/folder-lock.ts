import { closeSync, mkdirSync, openSync, readFileSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { tryLock } from 'fs-native-extensions';
import { safeError } from '../log.ts';
import { StartupError } from '../startup-error.ts';

function openLockFile(folder: string): number {
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    return openSync(join(folder, 'lock'), 'a');
  } catch (error) {
    throw new StartupError(`DATA_DIR must be a folder that can be written to: ${safeError(error).message}.`);
  }
}

/**
 * The embedded database does not guard its folder, and two processes in one lose rows.
 * The operating system holds this lock, so it ends with the process, however that ends.
 */
export function lockFolder(folder: string): () => void {
  const descriptor = openLockFile(folder);
  // A file apart, because Windows lets nobody read a locked one.
  const holderFile = join(folder, 'lock.holder');
  if (!tryLock(descriptor)) {
    closeSync(descriptor);
    const holder = readFileSync(holderFile, { encoding: 'utf8', flag: 'a+' }) || 'another process';
    throw new StartupError(`DATA_DIR ${folder} is in use by ${holder}; stop it, or choose another folder.`);
  }
  writeFileSync(holderFile, `nmvs-portal, process ${process.pid} on ${hostname()}, since ${new Date().toISOString()}`);
  return () => closeSync(descriptor);
}
