import { type SQL, sql } from 'drizzle-orm';
import type { Db } from '../database/database.ts';
import { VERSION } from '../shipped/shipped-files.ts';
import { type Column, prepareForCopying, storedColumns } from './catalogue.ts';
import { type BackupRecord, encodeBackup } from './format.ts';
import { OwnSchema } from './own-schema.ts';

/** A row can hold megabytes, so large rows are fetched separately, a few at a time. */
const LARGE_ROW_BYTES = 8 * 1024;
const PASSES = [
  { large: false, rows: 2000 },
  { large: true, rows: 8 },
];

function isLarge(columns: Column[]): SQL {
  const sizes = columns.map(({ name, type }) => {
    const measure = ['bytea', 'text'].includes(type) ? 'octet_length' : 'pg_column_size';
    return sql`coalesce(${sql.raw(measure)}(${sql.identifier(name)}), 0)`;
  });
  return sql`(${sql.join(sizes, sql` + `)} > ${sql.raw(String(LARGE_ROW_BYTES))})`;
}

async function* readTable(tx: Db, table: string, columns: Column[]): AsyncGenerator<BackupRecord> {
  const asText = sql.join(
    columns.map(({ name }) => sql`${sql.identifier(name)}::text`),
    sql`, `,
  );
  for (const pass of PASSES) {
    await tx.execute(sql`declare backup no scroll cursor for select ${asText} from ${sql.identifier(table)}
      where ${isLarge(columns)} is ${sql.raw(String(pass.large))}`);
    for (;;) {
      const { rows } = await tx.execute<Record<string, string | null>>(sql.raw(`fetch ${pass.rows} from backup`));
      if (rows.length === 0) break;
      yield {
        kind: 'rows',
        table,
        columns: columns.map(({ name }) => ({ name, values: rows.map((row) => row[name] ?? null) })),
      };
    }
    await tx.execute(sql`close backup`);
  }
}

async function* readRecords(tx: Db, schema: number, own: OwnSchema): AsyncGenerator<BackupRecord> {
  yield { kind: 'start', schema, release: VERSION, takenAt: new Date().toISOString() };
  for (const [table, stored] of await storedColumns(tx)) {
    const columns = own.ownColumns(table, stored);
    if (columns.length > 0) yield* readTable(tx, table, columns);
  }
  const { rows } = await tx.execute<{ name: string; value: string }>(sql`
    select sequencename::text as name, last_value::text as value from pg_sequences
    where schemaname = 'public' and last_value is not null`);
  yield { kind: 'end', sequences: rows.filter(({ name }) => own.hasSequence(name)) };
}

/** Streams one snapshot. It takes no lock that a running instance would wait for. Gives the names of the tables and columns that it left out. */
export function takeBackup(
  db: Db,
  schema: number,
  secretKey: string,
  write: (content: AsyncIterable<Buffer>) => Promise<void>,
): Promise<string[]> {
  const own = new OwnSchema(schema);
  return db.transaction(
    async (tx) => {
      await prepareForCopying(tx);
      await write(encodeBackup(readRecords(tx, schema, own), secretKey));
      return own.leftOut;
    },
    { isolationLevel: 'repeatable read', accessMode: 'read only' },
  );
}
