import { hkdfSync, randomBytes } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { eq } from 'drizzle-orm';
import type { Config } from './config.ts';
import type { Db } from './database/database.ts';
import { seal, unseal } from './secrets.ts';
import { StartupError } from './startup-error.ts';
import { keys } from './tables.ts';

function secretKeyFile({ dataDir }: Config): string {
  return join(dataDir, 'secret.key');
}

export async function loadSecretKey(config: Config, db: Db): Promise<string> {
  if (config.secretKey) return config.secretKey;
  const file = secretKeyFile(config);
  if (!existsSync(file)) {
    if ((await db.$count(keys)) > 0)
      throw new StartupError(`SECRET_KEY is required, since ${file} is missing and the database has keys.`);
    writeFileSync(file, `${randomBytes(32).toString('base64url')}\n`, { mode: 0o600, flush: true });
  }
  return readFileSync(file, 'utf8').trim();
}

/**
 * The product's keys, each sealed under its own subkey of SECRET_KEY.
 * Nothing else depends on SECRET_KEY, so changing it means sealing this one table again.
 */
export class KeyStore {
  constructor(
    private readonly db: Db,
    private readonly secretKey: string,
  ) {}

  /** Of two instances that make a key at once, both end up with the one stored first. */
  async obtain<T>(name: string, create: () => T | Promise<T>): Promise<T> {
    const [row] = await this.db.select().from(keys).where(eq(keys.name, name));
    if (row) return this.#open(row) as T;
    await this.db
      .insert(keys)
      .values(this.#seal(name, await create()))
      .onConflictDoNothing();
    return this.obtain(name, create);
  }

  async symmetric(name: string): Promise<Buffer> {
    return Buffer.from(await this.obtain(name, () => randomBytes(32).toString('base64')), 'base64');
  }

  #subkey(name: string): Buffer {
    return Buffer.from(hkdfSync('sha256', this.secretKey, 'nmvs-portal', name, 32));
  }

  #seal(name: string, value: unknown): typeof keys.$inferSelect {
    return { name, sealed: seal(this.#subkey(name), Buffer.from(JSON.stringify(value))) };
  }

  #open({ name, sealed }: typeof keys.$inferSelect): unknown {
    try {
      return JSON.parse(unseal(this.#subkey(name), sealed).toString());
    } catch {
      throw new StartupError('SECRET_KEY is not the key that this database was written with.');
    }
  }
}
