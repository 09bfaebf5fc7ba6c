// Passes many rows to one statement. Its text does not depend on their number, so it can be prepared once.
import { type SQL, sql } from 'drizzle-orm';

/** The SQL type of each property. Its column has the same name in snake case. */
type Types = Readonly<Record<string, string>>;

interface Shape {
  names: string[];
  columnList: string;
  byteColumns: string[];
  /** The statement's text before the parameter with the bytes, and after the one with all other values. */
  start: string;
  end: string;
}

const shapes = new WeakMap<Types, Shape>();

function shapeOf(types: Types): Shape {
  const known = shapes.get(types);
  if (known) return known;
  const names = Object.keys(types);
  const columns = names.map((name) => `"${name.replace(/[A-Z]/g, '_$&').toLowerCase()}"`);
  const selected = Object.values(types).map((type, index) => {
    const column = columns[index];
    const place = (part: number): string => `split_part(${column}, ' ', ${part})::int`;
    return `${type === 'bytea' ? `substr(all_bytes, ${place(1)}, ${place(2)})` : `${column}::${type}`} as ${column}`;
  });
  const slices = names.map((_, index) => `all_texts[${index + 1}:${index + 1}]`);
  const shape = {
    names,
    columnList: columns.join(', '),
    byteColumns: names.filter((name) => types[name] === 'bytea'),
    start: `(select ${selected.join(', ')} from (select `,
    // OFFSET hides the number of rows from the planner, which would otherwise plan a few rows again each time.
    end: `::text[] as all_texts offset 0) as sent, unnest(${slices.join(', ')}) as texts (${columns.join(', ')})) as given`,
  };
  shapes.set(types, shape);
  return shape;
}

export const columnList = (types: Types): string => shapeOf(types).columnList;

const NEEDS_ESCAPE = /["\\]/;

function asElement(value: unknown): string {
  if (value === null || value === undefined) return 'null';
  if (value instanceof Date) return value.toISOString();
  if (typeof value !== 'string' && typeof value !== 'object') return String(value);
  const text = typeof value === 'string' ? value : JSON.stringify(value);
  return `"${NEEDS_ESCAPE.test(text) ? text.replace(/["\\]/g, '\\$&') : text}"`;
}

/** Most columns repeat a value for many rows, such as the account or the time. */
function asArray(values: unknown[]): string {
  let [text, element] = ['', ''];
  for (let index = 0; index < values.length; index += 1) {
    if (index === 0 || values[index] !== values[index - 1]) element = asElement(values[index]);
    text += index === 0 ? element : `,${element}`;
  }
  return `{${text}}`;
}

/**
 * The rows as a table with the name `given`, for a FROM clause. All values are in one array with a line for each column,
 * because Drizzle is slow for each parameter. Bytes are in one binary parameter, from which each row takes its part.
 */
export function givenRows<Row extends object>(types: Types, rows: readonly Row[]): SQL {
  const { names, byteColumns, start, end } = shapeOf(types);
  const allBytes: Uint8Array[] = [];
  let nextByte = 1;
  function placeOf(bytes: unknown): string | null {
    if (!(bytes instanceof Uint8Array)) return null;
    allBytes.push(bytes);
    nextByte += bytes.length;
    return `${nextByte - bytes.length} ${bytes.length}`;
  }
  const lines = names.map((name) => {
    const values = rows.map((row) => row[name as keyof Row]);
    return asArray(byteColumns.includes(name) ? values.map(placeOf) : values);
  });
  const texts = rows.length > 0 ? `{${lines.join()}}` : '{}';
  return byteColumns.length > 0
    ? sql`${sql.raw(start)}${Buffer.concat(allBytes)}::bytea as all_bytes, ${texts}${sql.raw(end)}`
    : sql`${sql.raw(start)}${texts}${sql.raw(end)}`;
}
