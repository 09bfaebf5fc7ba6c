import { type FileHandle, open, stat } from 'node:fs/promises';
import { decodeBackup, type Source } from '../server/platform/backup/format.ts';
import { describeLeftOut } from '../server/platform/backup/own-schema.ts';
import { restoreBackup, verifyBackup } from '../server/platform/backup/restore-backup.ts';
import { givenSecretKey } from '../server/platform/crypto/secret-key.ts';
import { openDatabase } from '../server/platform/database/open-database.ts';
import { createLogger, safeError } from '../server/platform/log.ts';
import { loadConfig } from '../server/platform/settings/config.ts';
import { readEnvironment } from '../server/platform/settings/environment.ts';
import { StartupError } from '../server/platform/startup-error.ts';

async function openFile(file: string): Promise<FileHandle> {
  try {
    // The backup is read twice, which is not possible with a pipe.
    if (!(await stat(file)).isFile()) throw new Error('it is not a regular file');
    return await open(file);
  } catch (error) {
    throw new StartupError(`${file} could not be read: ${safeError(error).message}.`);
  }
}

export async function restore(file: string, { check }: { check?: boolean }): Promise<void> {
  const config = loadConfig('serve', readEnvironment());
  const secretKey = givenSecretKey(config);
  if (!secretKey)
    throw new StartupError(
      'SECRET_KEY is required, and must be the key that the backup was made with. If that installation had no SECRET_KEY setting, the key is in the file secret.key in its DATA_DIR.',
    );
  const handle = await openFile(file);
  try {
    const source: Source = {
      size: (await handle.stat()).size,
      read: async (position, length) => (await handle.read(Buffer.alloc(length), 0, length, position)).buffer,
    };
    const { rows, takenAt, leftOut } = await verifyBackup(decodeBackup(source, secretKey));
    if (check) return console.log(`${file} is complete: ${rows} rows, as of ${takenAt}.${describeLeftOut(leftOut)}`);
    const { db, close } = await openDatabase(config, createLogger('error'));
    await restoreBackup(db, decodeBackup(source, secretKey)).finally(close);
    console.log(`Restored ${rows} rows, as of ${takenAt}. Start with the same SECRET_KEY.${describeLeftOut(leftOut)}`);
  } finally {
    await handle.close();
  }
}
