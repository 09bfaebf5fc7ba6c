import { getTableColumns, type SQL, sql } from 'drizzle-orm';
import type { PgColumn, PgTable } from 'drizzle-orm/pg-core';

function asText(value: unknown): string | null {
  if (value === null || value === undefined) return null;
  if (typeof value !== 'object') return String(value);
  return value instanceof Date ? value.toISOString() : JSON.stringify(value);
}

/** All bytes are sent as one binary parameter, from which each row takes its part. An array would need encoding and parsing. */
function joinBytes(values: (Buffer | null)[]): { all: Buffer; places: (string | null)[] } {
  let end = 1;
  const places = values.map((value) => {
    end += value?.length ?? 0;
    return value && `${end - value.length} ${value.length}`;
  });
  return { all: Buffer.concat(values.filter((value) => value !== null)), places };
}

/**
 * An INSERT of whole rows with one parameter for each column, however many rows there are.
 * Drizzle's own INSERT has a parameter for each value. That is slow to build and to plan, and is limited to 65,535 values.
 */
export function insertRows<Table extends PgTable>(table: Table, rows: readonly Table['$inferSelect'][]): SQL {
  const targets: string[] = [];
  // The SQL fragments are not nested, because Drizzle gets slower with their number and depth.
  const selected = sql.empty();
  const arrays = sql.empty();
  for (const [name, column] of Object.entries<PgColumn>(getTableColumns(table))) {
    const target = `"${name.replace(/[A-Z]/g, '_$&').toLowerCase()}"`;
    const comma = targets.push(target) > 1 ? ', ' : '';
    const values = rows.map((row) => row[name] ?? null);
    const bytes = column.getSQLType() === 'bytea' ? joinBytes(values as (Buffer | null)[]) : undefined;
    const place = (part: number): string => `split_part(${target}, ' ', ${part})::int`;
    if (bytes) selected.append(sql.raw(`${comma}substr(`)).append(sql`${bytes.all}`);
    selected.append(
      sql.raw(bytes ? `::bytea, ${place(1)}, ${place(2)})` : `${comma}${target}::${column.getSQLType()}`),
    );
    arrays.append(sql.raw(comma)).append(sql`${sql.param(bytes?.places ?? values.map(asText))}::text[]`);
  }
  const names = sql.raw(targets.join(', '));
  return sql`insert into ${table} (${names}) select ${selected} from unnest(${arrays}) as given (${names})`;
}
