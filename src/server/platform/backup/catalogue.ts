import { sql } from 'drizzle-orm';
import type { Db } from '../database/database.ts';

export interface Column {
  name: string;
  type: string;
}

/** The list comes from the database itself, so that no table is forgotten and an older schema is read correctly. */
export async function storedColumns(tx: Db): Promise<Map<string, Column[]>> {
  const { rows } = await tx.execute<{ table: string; name: string; type: string }>(sql`
    select relname::text as table, attname::text as name, format_type(atttypid, atttypmod) as type
    from pg_class join pg_attribute on attrelid = pg_class.oid
    where relnamespace = 'public'::regnamespace and relkind = 'r' and attnum > 0 and not attisdropped and attgenerated = ''
      and not exists (select from pg_depend where objid = pg_class.oid and deptype = 'e')
    order by relname, attnum`);
  const tables = new Map<string, Column[]>();
  for (const { table, ...column } of rows) tables.set(table, [...(tables.get(table) ?? []), column]);
  return tables;
}

/** Values must mean the same on every server, and a slow disk must not end the transaction. */
export async function prepareForCopying(tx: Db): Promise<void> {
  await tx.execute(sql`select set_config(name, value, true) from (values
    ('datestyle', 'ISO'), ('timezone', 'UTC'), ('bytea_output', 'hex'), ('extra_float_digits', '3'),
    ('statement_timeout', '0'), ('idle_in_transaction_session_timeout', '0')) as wanted (name, value)`);
}
