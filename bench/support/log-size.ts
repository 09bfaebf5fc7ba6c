import { getTableName, sql } from 'drizzle-orm';
import { LOG_TABLES } from '../../src/server/sandbox/retention/remove-calls.ts';
import { calls, callTallies } from '../../src/server/sandbox/tables.ts';
import { openStopped } from './open-stopped.ts';

/** The size of the log's tables and indexes in a stopped product, divided by the number of its calls. */
export async function bytesForEachCall(env: Record<string, string>): Promise<number> {
  const { db, close } = await openStopped(env);
  try {
    const names = [...LOG_TABLES, callTallies].map(getTableName);
    const { rows } = await db.execute<{ bytes: number }>(sql`
      select sum(pg_total_relation_size(name::regclass))::float8 as bytes from unnest(${sql.param(names)}::text[]) as name`);
    return rows[0].bytes / (await db.$count(calls));
  } finally {
    await close();
  }
}
