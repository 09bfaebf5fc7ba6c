import { getTableColumns, type SQL, sql } from 'drizzle-orm';
import type { PgColumn, PgTable } from 'drizzle-orm/pg-core';

function asText(value: unknown): string | null {
  if (value === null || value === undefined) return null;
  if (typeof value !== 'object') return String(value);
  if (value instanceof Date) return value.toISOString();
  // Base64 reaches the embedded database twice as fast as bytea[].
  return Buffer.isBuffer(value) ? value.toString('base64') : JSON.stringify(value);
}

function fromText(name: string, column: PgColumn): string {
  const type = column.getSQLType();
  return type === 'bytea' ? `decode("${name}", 'base64')` : `"${name}"::${type}`;
}

/**
 * An INSERT of whole rows with one parameter a column, however many rows there are.
 * Drizzle's own has one a value, which is slow to build and to plan, and ends at 65,535.
 */
export function insertRows<Table extends PgTable>(table: Table, rows: readonly Table['$inferSelect'][]): SQL {
  const columns = Object.entries<PgColumn>(getTableColumns(table));
  const arrays = columns.map(([name]) => sql`${sql.param(rows.map((row) => asText(row[name])))}::text[]`);
  const targets = columns.map(([name]) => name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`));
  const quoted = (names: string[]): SQL => sql.raw(names.map((name) => `"${name}"`).join(', '));
  const values = sql.raw(columns.map(([name, column]) => fromText(name, column)).join(', '));
  return sql`insert into ${table} (${quoted(targets)}) select ${values}
    from unnest(${sql.join(arrays, sql`, `)}) as given (${quoted(columns.map(([name]) => name))})`;
}
