import { randomBytes } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { sql } from 'drizzle-orm';
import { isoDay } from '../../../domain/time.ts';
import { type Db, RUNNING_LOCK } from '../database/database.ts';
import { syncFolder } from '../database/sync-to-disk.ts';
import type { Config } from '../settings/config.ts';
import { StartupError } from '../startup-error.ts';
import { keys } from '../tables.ts';
import { KeyStore } from './key-store.ts';
import { sha256 } from './secrets.ts';

export const secretKeyFile = ({ dataDir }: Config): string => join(dataDir, 'secret.key');
const oldKeysFolder = ({ dataDir }: Config): string => join(dataDir, 'old-keys');
/** Holds a new key while the database is being encrypted with it, so that a crash cannot lose the key. */
const nextKeyFile = (config: Config): string => `${secretKeyFile(config)}.next`;
const generateKey = (): string => randomBytes(32).toString('base64url');

function readKey(file: string): string | undefined {
  return existsSync(file) ? readFileSync(file, 'utf8').trim() : undefined;
}

function writeKey(file: string, key: string): void {
  writeFileSync(file, `${key}\n`, { mode: 0o600, flush: true });
  syncFolder(dirname(file));
}

/** The key that it replaces is kept, because it may be the only way to open earlier backups. Gives that key's file. */
function adoptNextKey(config: Config): string | undefined {
  const oldKey = readKey(secretKeyFile(config));
  const today = isoDay(new Date());
  const keptIn = oldKey && join(oldKeysFolder(config), `until-${today}-${sha256(oldKey).slice(0, 8)}.key`);
  if (oldKey && keptIn) {
    mkdirSync(oldKeysFolder(config), { recursive: true, mode: 0o700 });
    writeKey(keptIn, oldKey);
    syncFolder(config.dataDir);
  }
  renameSync(nextKeyFile(config), secretKeyFile(config));
  syncFolder(config.dataDir);
  return keptIn;
}

export function givenSecretKey(config: Config): string | undefined {
  return config.secretKey ?? readKey(secretKeyFile(config));
}

export async function loadSecretKey(config: Config, db: Db): Promise<string> {
  if (config.secretKey) return config.secretKey;
  const isNew = (await db.$count(keys)) === 0;
  if (isNew && !givenSecretKey(config)) writeKey(nextKeyFile(config), generateKey());
  // This also finishes a rotation that was cut off after its commit.
  const next = readKey(nextKeyFile(config));
  if (next && (await new KeyStore(db, next).fits())) adoptNextKey(config);
  const key = givenSecretKey(config);
  if (key) return key;
  throw new StartupError(
    `SECRET_KEY is required, since ${secretKeyFile(config)} is missing and the database has keys.`,
  );
}

/** One transaction, so that an interruption leaves all keys under the old SECRET_KEY or all under the new. */
export async function rotateSecretKey(
  config: Config,
  db: Db,
): Promise<{ outcome: 'rotated' | 'already done'; oldKeyFile: string | undefined }> {
  if (config.secretKey && !config.newSecretKey)
    throw new StartupError('NEW_SECRET_KEY is required: the key that is to replace SECRET_KEY.');
  const oldKey = await loadSecretKey(config, db);
  const newKey = config.newSecretKey ?? generateKey();
  const outcome = await db.transaction(async (tx) => {
    const { rows } = await tx.execute(sql`select 1 where pg_try_advisory_xact_lock(${sql.raw(RUNNING_LOCK)})`);
    if (rows.length === 0) throw new StartupError('An instance is running on this database; stop them all first.');
    if (await new KeyStore(tx, newKey).fits()) return 'already done';
    await new KeyStore(tx, oldKey).sealUnder(newKey);
    if (!config.secretKey) writeKey(nextKeyFile(config), newKey);
    return 'rotated';
  });
  return { outcome, oldKeyFile: outcome === 'rotated' && !config.secretKey ? adoptNextKey(config) : undefined };
}
