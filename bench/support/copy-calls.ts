import { eq, getTableColumns, sql } from 'drizzle-orm';
import { countStored } from '../../src/server/sandbox/log/tallies.ts';
import { callItems, callSets, calls, sandboxAccounts, sandboxUsers } from '../../src/server/sandbox/tables.ts';
import { openStopped } from './open-stopped.ts';

interface CopyOptions {
  userId: string;
  /** The log's last `count` calls are the originals. */
  count: number;
  copies: number;
}

/** Each copy gets its own ids and serial numbers, which are spread over the indexes like real ones. */
function copiedValue(column: string, shift: number): string {
  if (column === 'number') return `number + ${shift}`;
  if (column === 'nmvs_trx_id') return `left(nmvs_trx_id, 20) || lpad(to_hex(number + ${shift}), 12, '0')`;
  if (column === 'client_trx_id') return `md5(client_trx_id || ${shift})`;
  return column === 'serial_number' ? `left(md5(serial_number || ${shift}), 14)` : `"${column}"`;
}

/** Adds copies to the log of a stopped product. The copies have no bodies, like old calls whose bodies were deleted. */
export async function copyCalls(env: Record<string, string>, { userId, count, copies }: CopyOptions): Promise<void> {
  const { db, close } = await openStopped(env);
  try {
    const [{ accountId }] = await db.select().from(sandboxUsers).where(eq(sandboxUsers.userId, userId));
    const isAccount = eq(sandboxAccounts.id, accountId);
    const [{ lastCallNumber: last }] = await db.select().from(sandboxAccounts).where(isAccount);
    for (let shift = count; shift <= copies * count; shift += count) {
      for (const table of [calls, callItems, callSets]) {
        const columns = Object.keys(getTableColumns(table)).map((name) => name.replace(/[A-Z]/g, '_$&').toLowerCase());
        await db.execute(sql`insert into ${table} (${sql.raw(`"${columns.join('", "')}"`)})
          select ${sql.raw(columns.map((column) => copiedValue(column, shift)).join())} from ${table}
          where account_id = ${accountId} and number between ${last - count + 1} and ${last}`);
      }
    }
    const lastCallNumber = last + copies * count;
    await db.update(sandboxAccounts).set({ lastCallNumber }).where(isAccount);
    await db.execute(
      countStored(
        accountId,
        sql`(
      select account_id as log_id, number as wanted from ${calls} where account_id = ${accountId} and number > ${last}
      union all select set_id, number from ${callSets} where account_id = ${accountId} and number > ${last}) as copies`,
      ),
    );
    // Otherwise the database would vacuum during the measurement.
    for (const table of [calls, callItems, callSets]) await db.execute(sql`vacuum (analyze) ${table}`);
  } finally {
    await close();
  }
}
