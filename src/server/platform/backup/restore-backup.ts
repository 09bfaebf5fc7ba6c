import { sql } from 'drizzle-orm';
import type { Db } from '../database/database.ts';
import { isKnownSchema, lockSchema, migrate } from '../database/migrations.ts';
import { StartupError } from '../startup-error.ts';
import { type Column, prepareForCopying, storedColumns } from './catalogue.ts';
import { type BackupRecord, NEWER_BACKUP } from './format.ts';
import { OwnSchema } from './own-schema.ts';

type Rows = Extract<BackupRecord, { kind: 'rows' }>;

/** The records that can be restored. A backup may also hold tables that an operator had added to the database. */
async function* ownRecords(records: AsyncIterable<BackupRecord>, leftOut: string[] = []): AsyncGenerator<BackupRecord> {
  let own: OwnSchema | undefined;
  for await (const record of records) {
    if (record.kind === 'start') {
      if (!isKnownSchema(record.schema)) throw new StartupError(NEWER_BACKUP);
      own = new OwnSchema(record.schema);
      yield record;
    } else if (record.kind === 'rows') {
      const columns = own?.ownColumns(record.table, record.columns) ?? [];
      if (columns.length > 0) yield { ...record, columns };
    } else {
      leftOut.push(...(own?.leftOut ?? []));
      yield { ...record, sequences: record.sequences.filter(({ name }) => own?.hasSequence(name)) };
    }
  }
}

interface Summary {
  takenAt: string;
  rows: number;
  leftOut: string[];
}

/** Reads the whole backup and stores nothing, so that a bad file is refused before any database is touched. */
export async function verifyBackup(records: AsyncIterable<BackupRecord>): Promise<Summary> {
  const summary: Summary = { takenAt: '', rows: 0, leftOut: [] };
  for await (const record of ownRecords(records, summary.leftOut)) {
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
    if (!type) throw new Error(`The migrations' snapshot has ${table}.${name}, and the database does not.`);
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
    for await (const record of ownRecords(records)) {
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
