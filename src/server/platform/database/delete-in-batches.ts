import { type SQL, sql } from 'drizzle-orm';
import type { PgTable } from 'drizzle-orm/pg-core';
import { type Db, only } from './database.ts';

/** Each batch commits on its own, so that other callers get their turn, and a crash loses no progress. */
export async function deleteInBatches(
  db: Db,
  table: PgTable,
  matches: SQL | undefined,
  stopping: AbortSignal,
  rowsPerBatch = 1000,
): Promise<void> {
  for (let deleted = rowsPerBatch; deleted === rowsPerBatch; ) {
    stopping.throwIfAborted();
    // Locked first, so that a row that another sweep takes meanwhile does not make the batch look like the last.
    const { rows } = await db.execute<{ count: number }>(sql`with gone as (
      delete from ${table} where ctid = any(array(select ctid from ${table} where ${matches} limit ${rowsPerBatch} for update))
      returning 1) select count(*)::int from gone`);
    deleted = only(rows).count;
  }
}
