import { getTableColumns, sql } from 'drizzle-orm';
import type { PgTable } from 'drizzle-orm/pg-core';
import { suppliers, users } from '../../src/server/features/accounts/tables.ts';
import { baselines, submissions } from '../../src/server/features/baseline/tables.ts';
import { registrations } from '../../src/server/features/registration/tables.ts';
import { baselineSteps } from '../../src/server/features/suppliers/tables.ts';
import {
  callItems,
  callSets,
  calls,
  callTallies,
  dailyFailures,
  packSets,
  sandboxAccounts,
} from '../../src/server/sandbox/tables.ts';
import { openStopped } from './open-stopped.ts';

/** Each table with the condition for the originals' rows. A table comes after those that it refers to. */
const TABLES: [PgTable, string][] = [
  [suppliers, 'id in'],
  [users, 'supplier_id in'],
  [registrations, 'supplier_id in'],
  [sandboxAccounts, 'id in'],
  [packSets, 'account_id in'],
  [baselines, 'supplier_id in'],
  [submissions, '(select supplier_id from baselines where id = baseline_id) in'],
  [baselineSteps, '(select supplier_id from baselines where id = baseline_id) in'],
  ...[calls, callItems, callSets, callTallies, dailyFailures].map((table): [PgTable, string] => [
    table,
    'account_id in',
  ]),
];

const IDS = ['id', 'supplier_id', 'account_id', 'set_id', 'baseline_id', 'log_id'];

/** Every second copy is a month old, so that some suppliers are stuck. */
function copiedValue(column: string, type: string): string {
  if (IDS.includes(column)) return `md5("${column}"::text || copy)::uuid`;
  if (column === 'email') return `copy || '.' || email`;
  if (column === 'company_name') return `left(md5(company_name || copy), 8) || ' ' || company_name`;
  return type.startsWith('timestamp') ? `"${column}" - copy % 2 * interval '30 days'` : `"${column}"`;
}

/** Adds copies of whole suppliers to a stopped product. The copies have no packs, sandbox users or bodies of calls. */
export async function copySuppliers(env: Record<string, string>, originals: string[], copies: number): Promise<void> {
  const { db, close } = await openStopped(env);
  try {
    for (const [table, isOriginal] of TABLES) {
      const columns = Object.entries(getTableColumns(table)).map(([name, column]) => ({
        name: column.keyAsName ? name.replace(/[A-Z]/g, '_$&').toLowerCase() : column.name,
        type: column.getSQLType(),
      }));
      const names = sql.raw(columns.map(({ name }) => `"${name}"`).join());
      const values = sql.raw(columns.map(({ name, type }) => copiedValue(name, type)).join());
      await db.execute(sql`insert into ${table} (${names}) select ${values}
        from ${table}, generate_series(1, ${copies}::int) as copy where ${sql.raw(isOriginal)} ${originals}`);
      // Otherwise the database would vacuum during the measurement.
      await db.execute(sql`vacuum (analyze) ${table}`);
    }
  } finally {
    await close();
  }
}
