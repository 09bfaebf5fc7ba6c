import { closeSync, fsyncSync, openSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';

/** Windows refuses to sync a folder. Its file system journals changes to folders by itself. */
export const CAN_SYNC_FOLDERS = process.platform !== 'win32';

function sync(path: string, flags: string): void {
  const descriptor = openSync(path, flags);
  try {
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

/** A new or renamed file survives a power cut only after its folder is synced. */
export function syncFolder(folder: string): void {
  if (CAN_SYNC_FOLDERS) sync(folder, 'r');
}

/** The folder, and everything below it. */
export function syncTree(folder: string): void {
  for (const name of readdirSync(folder)) {
    const path = join(folder, name);
    if (statSync(path).isDirectory()) syncTree(path);
    else sync(path, 'r+');
  }
  syncFolder(folder);
}
