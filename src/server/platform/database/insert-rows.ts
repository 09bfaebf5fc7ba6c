import { getTableColumns, getTableName, type SQL, sql } from 'drizzle-orm';
import type { PgColumn, PgTable } from 'drizzle-orm/pg-core';
import { columnList, givenRows } from './given-rows.ts';

const columnTypes = new Map<PgTable, Record<string, string>>();

function typesOf(table: PgTable): Record<string, string> {
  if (!columnTypes.has(table)) {
    const columns = Object.entries<PgColumn>(getTableColumns(table));
    columnTypes.set(table, Object.fromEntries(columns.map(([name, column]) => [name, column.getSQLType()])));
  }
  return columnTypes.get(table) as Record<string, string>;
}

/** An INSERT of whole rows. Drizzle's own has a parameter for each value, which is slow and is limited to 65,535 values. */
export function insertRows<Table extends PgTable>(table: Table, rows: readonly Table['$inferSelect'][]): SQL {
  const types = typesOf(table);
  const start = `insert into "${getTableName(table)}" (${columnList(types)}) select * from `;
  return sql.raw(start).append(givenRows(types, rows));
}
