import { sql } from 'drizzle-orm';
import type { Db } from '../database/database.ts';
import { isKnownSchema, lockSchema, migrate } from '../database/migrations.ts';
import { StartupError } from '../startup-error.ts';
import { type Column, prepareForCopying, storedColumns } from './catalogue.ts';
import { type BackupRecord, NEWER_BACKUP } from './format.ts';

type Rows = Extract<BackupRecord, { kind: 'rows' }>;

/** Reads the whole backup and stores nothing, so that a bad file is refused before any database is touched. */
export async function verifyBackup(records: AsyncIterable<BackupRecord>): Promise<{ takenAt: string; rows: number }> {
  const summary = { takenAt: '', rows: 0 };
  for await (const record of records) {
    if (record.kind === 'start' && !isKnownSchema(record.schema)) throw new StartupError(NEWER_BACKUP);
    if (record.kind === 'start') summary.takenAt = record.takenAt;
    if (record.kind === 'rows') summary.rows += record.columns[0]?.values.length ?? 0;
  }
  return summary;
}

/** Lets tables be filled in any order. Putting the keys back checks every reference. */
async function suspendForeignKeys(tx: Db): Promise<() => Promise<void>> {
  const { rows } = await tx.execute<{ drop: string; add: string }>(sql`
    select format('alter table %s drop constraint %I', conrelid::regclass, conname) as drop,
      format('alter table %s add constraint %I %s', conrelid::regclass, conname, pg_get_constraintdef(oid)) as add
    from pg_constraint where contype = 'f' and connamespace = 'public'::regnamespace`);
  for (const { drop } of rows) await tx.execute(sql.raw(drop));
  return async () => {
    for (const { add } of rows) await tx.execute(sql.raw(add));
  };
}

async function insert(tx: Db, { table, columns }: Rows, known: Column[] = []): Promise<void> {
  const casts = columns.map(({ name }) => {
    const type = known.find((column) => column.name === name)?.type;
    if (!type) throw new StartupError(`The backup holds ${table}.${name}, which nmvs-portal did not create.`);
    return sql`${sql.identifier(name)}::${sql.raw(type)}`;
  });
  const names = columns.map(({ name }) => sql.identifier(name));
  const arrays = columns.map(({ values }) => sql`${sql.param(values)}::text[]`);
  await tx.execute(sql`insert into ${sql.identifier(table)} ${names}
    select ${sql.join(casts, sql`, `)} from unnest${arrays} as given ${names}`);
}

/** One transaction: builds the schema that the backup was made with, fills it, and brings it up to date. */
export function restoreBackup(db: Db, records: AsyncIterable<BackupRecord>): Promise<void> {
  return db.transaction(async (tx) => {
    await prepareForCopying(tx);
    await lockSchema(tx);
    let tables = await storedColumns(tx);
    if (tables.size > 0)
      throw new StartupError('The database is not empty; restore needs a new one, on which nothing has been started.');
    let resumeForeignKeys: (() => Promise<void>) | undefined;
    for await (const record of records) {
      if (record.kind === 'start') {
        await migrate(tx, record.schema);
        tables = await storedColumns(tx);
        resumeForeignKeys = await suspendForeignKeys(tx);
      } else if (record.kind === 'rows') {
        await insert(tx, record, tables.get(record.table));
      } else {
        for (const { name, value } of record.sequences)
          await tx.execute(sql`select setval(quote_ident(${name}), ${value}::text::bigint)`);
      }
    }
    await resumeForeignKeys?.();
    await migrate(tx);
    for (const table of (await storedColumns(tx)).keys()) await tx.execute(sql`analyze ${sql.identifier(table)}`);
  });
}
