// Drizzle's own migrator can neither stop at an older state nor join a transaction, and a restore needs both.
import { sql } from 'drizzle-orm';
import { readMigrationFiles } from 'drizzle-orm/migrator';
import { shippedPath } from '../shipped/shipped-files.ts';
import { StartupError } from '../startup-error.ts';
import { type Db, only } from './database.ts';

const MIGRATIONS = readMigrationFiles({ migrationsFolder: shippedPath('migrations') });

export function isKnownSchema(schema: number): boolean {
  return MIGRATIONS.some(({ folderMillis }) => folderMillis === schema);
}

/** A schema is named by the time at which its last migration was written. A new database has none. */
export async function currentSchema(tx: Db): Promise<number | undefined> {
  const found = await tx.execute(sql`select 1 where to_regclass('drizzle.__drizzle_migrations') is not null`);
  if (found.rows.length === 0) return undefined;
  const { rows } = await tx.execute(sql`select max(created_at) as schema from drizzle.__drizzle_migrations`);
  return Number(only(rows).schema) || undefined;
}

/** Until the transaction ends, other instances wait before they look at the schema. */
export async function lockSchema(tx: Db): Promise<void> {
  await tx.execute(sql`select pg_advisory_xact_lock(hashtext('nmvs-portal migrations'))`);
}

export async function migrate(tx: Db, upTo = Number.POSITIVE_INFINITY): Promise<void> {
  await lockSchema(tx);
  const schema = await currentSchema(tx);
  if (schema === undefined) {
    await tx.execute(sql`create schema if not exists drizzle`);
    await tx.execute(sql`create table if not exists drizzle.__drizzle_migrations
      (id serial primary key, hash text not null, created_at bigint)`);
  } else if (!isKnownSchema(schema)) {
    throw new StartupError('The database was written by a newer release of nmvs-portal; upgrade this one.');
  }
  for (const { sql: statements, hash, folderMillis } of MIGRATIONS) {
    if (folderMillis <= (schema ?? 0) || folderMillis > upTo) continue;
    for (const statement of statements) await tx.execute(sql.raw(statement));
    await tx.execute(
      sql`insert into drizzle.__drizzle_migrations (hash, created_at) values (${hash}, ${folderMillis})`,
    );
  }
}
