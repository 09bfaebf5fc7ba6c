import { type SQL, sql } from 'drizzle-orm';
import type { PgTable } from 'drizzle-orm/pg-core';
import { type Db, only } from './database.ts';

/** Each batch commits on its own, so that other statements can run in between, and a crash loses no progress. */
export async function deleteInBatches(
  db: Db,
  table: PgTable,
  matches: SQL | undefined,
  stopping: AbortSignal,
  rowsPerBatch = 1000,
): Promise<void> {
  for (let deleted = rowsPerBatch; deleted === rowsPerBatch; ) {
    stopping.throwIfAborted();
    // The rows are locked first. Otherwise another sweep could delete one, and this batch would look like the last.
    const { rows } = await db.execute<{ count: number }>(sql`with gone as (
      delete from ${table} where ctid = any(array(select ctid from ${table} where ${matches} limit ${rowsPerBatch} for update))
      returning 1) select count(*)::int from gone`);
    deleted = only(rows).count;
  }
}
