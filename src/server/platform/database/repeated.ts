// For statements that run many times a second, and whose plan does not depend on their values.
// Building and planning such a statement costs more than running it, so it goes by a name.
import { type SQL, sql } from 'drizzle-orm';
import { type PgColumn, PgDialect } from 'drizzle-orm/pg-core';
import { type Db, DRIZZLE_OPTIONS } from './database.ts';

const dialect = new PgDialect(DRIZZLE_OPTIONS);
const names = new Map<unknown, string>();

function nameOf(statement: unknown): string {
  if (!names.has(statement)) names.set(statement, `repeated${names.size}`);
  return names.get(statement) as string;
}

/** Builds a query with placeholders once for each connection. */
export function repeatedQuery<Query>(build: (db: Db) => { prepare(name: string): Query }): (db: Db) => Query {
  const built = new WeakMap<object, Query>();
  return (db) => {
    if (!built.has(db._.session)) built.set(db._.session, build(db).prepare(nameOf(build)));
    return built.get(db._.session) as Query;
  };
}

/** The column holds one of the list that fills the placeholder. */
export function isAnyOf(column: PgColumn, placeholder: string): SQL {
  return sql`${column} = any(${sql.placeholder(placeholder)})`;
}

/** Each text is kept for good, so a list must be one parameter. */
export async function runRepeated<Row>(db: Db, statement: SQL): Promise<Row[]> {
  const query = dialect.sqlToQuery(statement);
  const result = await db._.session.prepareQuery(query, undefined, nameOf(query.sql), false).execute();
  return (result as { rows: Row[] }).rows;
}
