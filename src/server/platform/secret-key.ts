import { randomBytes } from 'node:crypto';
import { closeSync, existsSync, fsyncSync, openSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { sql } from 'drizzle-orm';
import type { Config } from './config.ts';
import { type Db, RUNNING_LOCK } from './database/database.ts';
import { KeyStore } from './keys.ts';
import { StartupError } from './startup-error.ts';
import { keys } from './tables.ts';

export const secretKeyFile = ({ dataDir }: Config): string => join(dataDir, 'secret.key');
/** Holds a new key from before the database is sealed under it until after. */
const nextKeyFile = (config: Config): string => `${secretKeyFile(config)}.next`;
const generateKey = (): string => randomBytes(32).toString('base64url');

function readKey(file: string): string | undefined {
  return existsSync(file) ? readFileSync(file, 'utf8').trim() : undefined;
}

function writeNextKey(config: Config, key: string): void {
  writeFileSync(nextKeyFile(config), `${key}\n`, { mode: 0o600, flush: true });
  // A new file outlasts a power cut only once its folder is synced. Windows cannot open one.
  if (process.platform === 'win32') return;
  const folder = openSync(config.dataDir, 'r');
  fsyncSync(folder);
  closeSync(folder);
}

const adoptNextKey = (config: Config): void => renameSync(nextKeyFile(config), secretKeyFile(config));

export function givenSecretKey(config: Config): string | undefined {
  return config.secretKey ?? readKey(secretKeyFile(config));
}

export async function loadSecretKey(config: Config, db: Db): Promise<string> {
  if (config.secretKey) return config.secretKey;
  const isNew = (await db.$count(keys)) === 0;
  if (isNew && !givenSecretKey(config)) writeNextKey(config, generateKey());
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
export async function rotateSecretKey(config: Config, db: Db): Promise<'rotated' | 'already done'> {
  if (config.secretKey && !config.newSecretKey)
    throw new StartupError('NEW_SECRET_KEY is required: the key that is to replace SECRET_KEY.');
  const oldKey = await loadSecretKey(config, db);
  const newKey = config.newSecretKey ?? generateKey();
  const outcome = await db.transaction(async (tx) => {
    const { rows } = await tx.execute(sql`select 1 where pg_try_advisory_xact_lock(${sql.raw(RUNNING_LOCK)})`);
    if (rows.length === 0) throw new StartupError('An instance is running on this database; stop them all first.');
    if (await new KeyStore(tx, newKey).fits()) return 'already done';
    await new KeyStore(tx, oldKey).sealUnder(newKey);
    if (!config.secretKey) writeNextKey(config, newKey);
    return 'rotated';
  });
  if (outcome === 'rotated' && !config.secretKey) adoptNextKey(config);
  return outcome;
}
