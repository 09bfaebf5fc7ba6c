import { randomUUID } from 'node:crypto';
import { statSync } from 'node:fs';
import { mkdir, rename, rm, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { describeLeftOut } from '../server/platform/backup/own-schema.ts';
import { takeBackup } from '../server/platform/backup/take-backup.ts';
import { KeyStore } from '../server/platform/crypto/key-store.ts';
import { loadSecretKey } from '../server/platform/crypto/secret-key.ts';
import { syncFolder } from '../server/platform/database/sync-to-disk.ts';
import { safeError } from '../server/platform/log.ts';
import { StartupError } from '../server/platform/startup-error.ts';
import { withStoredData } from './with-stored-data.ts';

/** Writes to a temporary file first, so that a failed backup does not overwrite the last good one. */
async function replaceFile(file: string, content: AsyncIterable<Buffer>): Promise<void> {
  const partial = `${file}.${randomUUID().slice(0, 8)}.partial`;
  try {
    if (statSync(file, { throwIfNoEntry: false })?.isFile() === false) throw new Error('it is not a regular file');
    await mkdir(dirname(file), { recursive: true });
    await writeFile(partial, content, { mode: 0o600, flag: 'wx', flush: true });
    await rename(partial, file);
    syncFolder(dirname(file));
  } catch (error) {
    await rm(partial).catch(() => {});
    if (error instanceof StartupError) throw error;
    throw new StartupError(`${file} could not be written: ${safeError(error).message}.`);
  }
}

export function backup(file: string): Promise<void> {
  return withStoredData(async (config, db, schema) => {
    const secretKey = await loadSecretKey(config, db);
    // With a wrong key, the backup would be written without an error but could not be used.
    await new KeyStore(db, secretKey).assertFits();
    const leftOut = await takeBackup(db, schema, secretKey, (content) => replaceFile(file, content));
    console.log(
      `Wrote ${file}, ${statSync(file).size} bytes. It can only be opened with the current SECRET_KEY, so keep that key too.${describeLeftOut(leftOut)}`,
    );
  });
}
