import { hkdfSync, randomBytes } from 'node:crypto';
import { eq } from 'drizzle-orm';
import type { Db } from '../database/database.ts';
import { StartupError } from '../startup-error.ts';
import { keys } from '../tables.ts';
import { sealJson, unsealJson } from './secrets.ts';

type Row = typeof keys.$inferSelect;

/**
 * The product's keys, each encrypted with its own subkey of SECRET_KEY.
 * Nothing else in the database depends on SECRET_KEY, so a rotation encrypts only this table again.
 */
export class KeyStore {
  constructor(
    private readonly db: Db,
    private readonly secretKey: string,
  ) {}

  async find<T>(name: string): Promise<T | undefined> {
    const [row] = await this.db.select().from(keys).where(eq(keys.name, name));
    return row && (this.#open(row) as T);
  }

  /** If two instances create a key at the same time, both use the one that was stored first. */
  async obtain<T>(name: string, create: () => T | Promise<T>): Promise<T> {
    const stored = await this.find<T>(name);
    if (stored !== undefined) return stored;
    await this.assertFits();
    await this.db
      .insert(keys)
      .values(this.#seal(name, await create()))
      .onConflictDoNothing();
    return this.obtain(name, create);
  }

  async symmetric(name: string): Promise<Buffer> {
    return Buffer.from(await this.obtain(name, () => randomBytes(32).toString('base64')), 'base64');
  }

  async assertFits(): Promise<void> {
    for (const row of await this.db.select().from(keys)) this.#open(row);
  }

  async fits(): Promise<boolean> {
    try {
      await this.assertFits();
      return true;
    } catch (error) {
      if (error instanceof StartupError) return false;
      throw error;
    }
  }

  async sealUnder(newSecretKey: string): Promise<void> {
    const next = new KeyStore(this.db, newSecretKey);
    for (const row of await this.db.select().from(keys).orderBy(keys.name))
      await this.db
        .update(keys)
        .set(next.#seal(row.name, this.#open(row)))
        .where(eq(keys.name, row.name));
  }

  #subkey(name: string): Buffer {
    return Buffer.from(hkdfSync('sha256', this.secretKey, 'nmvs-portal', name, 32));
  }

  #seal(name: string, value: unknown): Row {
    return { name, sealed: sealJson(this.#subkey(name), value) };
  }

  #open({ name, sealed }: Row): unknown {
    try {
      return unsealJson(this.#subkey(name), sealed);
    } catch {
      throw new StartupError('SECRET_KEY is not the key that this database was written with.');
    }
  }
}
