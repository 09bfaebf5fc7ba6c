// Frequent statements are prepared once and reused, because building and planning them costs more than running them.
// Use this only for a statement whose plan does not depend on its values.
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

/** True if the column's value is in the list that is given for the placeholder. */
export function isAnyOf(column: PgColumn, placeholder: string): SQL {
  return sql`${column} = any(${sql.placeholder(placeholder)})`;
}

/** Every different SQL text stays in the cache, so pass a list as one parameter. */
export async function runRepeated<Row>(db: Db, statement: SQL): Promise<Row[]> {
  const query = dialect.sqlToQuery(statement);
  const result = await db._.session.prepareQuery(query, undefined, nameOf(query.sql), false).execute();
  return (result as { rows: Row[] }).rows;
}

/** Like `runRepeated`, for a SELECT that Drizzle builds. */
export function selectRepeated<Rows>(query: {
  toSQL(): { sql: string };
  prepare(name: string): { execute(): Promise<Rows> };
}): Promise<Rows> {
  return query.prepare(nameOf(query.toSQL().sql)).execute();
}
