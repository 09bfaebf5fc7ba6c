import { sql } from 'drizzle-orm';
import { openDatabase } from '../../src/server/platform/database/open-database.ts';
import { createLogger } from '../../src/server/platform/log.ts';
import { loadConfig } from '../../src/server/platform/settings/config.ts';

/** Runs queries on a database of either kind. An embedded one must not be in use. */
export async function inspect(storage, look) {
  const { db, close } = await openDatabase(loadConfig('serve', storage), createLogger('error'));
  try {
    return await look(async (text) => (await db.execute(sql.raw(text))).rows);
  } finally {
    await close();
  }
}

/**
 * Returns each table's number of rows with a digest of their values, and each sequence's state.
 * Generated columns are left out: each database computes its own, and versions differ in how they stem a word.
 */
export function digestOf(storage) {
  return inspect(storage, async (query) => {
    const digest = {};
    await query(`set timezone = 'UTC'`);
    for (const { name } of await query(`select tablename as name from pg_tables where schemaname = 'public'`)) {
      const [{ columns }] = await query(`select string_agg(quote_ident(attname), ', ' order by attnum) as columns
        from pg_attribute where attrelid = '${name}'::regclass and attnum > 0 and not attisdropped and attgenerated = ''`);
      [digest[name]] = await query(`select count(*)::int as rows,
        md5(string_agg(md5(t::text), '' order by md5(t::text) collate "C")) from (select ${columns} from ${name}) t`);
    }
    const sequences = await query(
      `select sequencename as name, last_value::int from pg_sequences where schemaname = 'public'`,
    );
    return { ...digest, ...Object.fromEntries(sequences.map(({ name, last_value }) => [name, last_value])) };
  });
}
