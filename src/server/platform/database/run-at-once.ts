import { type PGlite, parse, protocol, types } from '@electric-sql/pglite';
import { PLAN_LIFE } from './database.ts';

export interface Statement {
  text: string;
  params: unknown[];
  name?: string | undefined;
  rowMode?: 'array' | undefined;
}

const prepared = { names: new Set<string>(), until: 0 };

// Drizzle parses dates and times itself.
const unparsed = (text: string): string => text;
const parsers = { [types.TIMESTAMP]: unparsed, [types.TIMESTAMPTZ]: unparsed, [types.DATE]: unparsed };

function toText(value: unknown): string {
  if (value instanceof Date) return value.toISOString();
  if (!Array.isArray(value)) return typeof value === 'object' ? JSON.stringify(value) : String(value);
  const elements = value.map((each) =>
    each === null || each === undefined ? 'null' : `"${toText(each).replace(/["\\]/g, '\\$&')}"`,
  );
  return `{${elements.join()}}`;
}

function toParameter(value: unknown): Uint8Array | string | null {
  if (value === null || value === undefined) return null;
  return value instanceof Uint8Array ? value : toText(value);
}

function prepare({ text, name }: Statement): Uint8Array[] {
  const { close, parse } = protocol.serialize;
  if (!name) return [parse({ text })];
  if (performance.now() > prepared.until) {
    prepared.names.clear();
    prepared.until = performance.now() + PLAN_LIFE;
  }
  if (prepared.names.has(name)) return [];
  prepared.names.add(name);
  return [close({ type: 'S', name }), parse({ name, text })];
}

/**
 * Sends a statement as node-postgres does: all its messages together, and bytes as they are.
 * PGlite's own `query` enters the database six times, and turns bytes into hexadecimal.
 */
export async function runAtOnce(pglite: PGlite, statement: Statement): Promise<unknown[]> {
  const { serialize } = protocol;
  const { name = '', params, rowMode = 'object' } = statement;
  const messages = [
    ...prepare(statement),
    serialize.bind({ statement: name, values: params.map(toParameter) }),
    serialize.describe({ type: 'P' }),
    serialize.execute(),
    serialize.sync(),
  ];
  const answers = await pglite.execProtocolStream(Buffer.concat(messages)).catch((error) => {
    // The statement may have failed before it was prepared.
    prepared.names.clear();
    throw error;
  });
  return parse.parseResults(answers, pglite.parsers, { rowMode, parsers })[0]?.rows ?? [];
}
