import { type PGlite, parse, protocol, types } from '@electric-sql/pglite';

import { SECOND } from '../../../domain/time.ts';
import { REPEATED } from './database.ts';

/** A plan that was made for a small table must not outlive its growth for long. */
const PLAN_LIFE = 2 * SECOND;
const prepared = { names: new Map<string, string>(), until: 0 };

// Drizzle reads times itself.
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

/** Parsing and planning are two fifths of a transaction of calls, so a repeated statement is kept under a name. */
function prepare(text: string): { name: string; messages: Uint8Array[] } {
  const { close, parse } = protocol.serialize;
  if (!text.startsWith(REPEATED)) return { name: '', messages: [parse({ text })] };
  if (performance.now() > prepared.until) {
    prepared.names.clear();
    prepared.until = performance.now() + PLAN_LIFE;
  }
  const known = prepared.names.get(text);
  if (known) return { name: known, messages: [] };
  const name = `repeated${prepared.names.size}`;
  prepared.names.set(text, name);
  return { name, messages: [close({ type: 'S', name }), parse({ name, text })] };
}

/**
 * Sends a statement as node-postgres does: all its messages together, and bytes as they are.
 * PGlite's own `query` enters the database six times, and turns bytes into hexadecimal.
 */
export async function runAtOnce(
  pglite: PGlite,
  text: string,
  params: unknown[],
  rowMode: 'array' | 'object',
): Promise<unknown[]> {
  const { serialize } = protocol;
  const statement = prepare(text);
  const messages = [
    ...statement.messages,
    serialize.bind({ statement: statement.name, values: params.map(toParameter) }),
    serialize.describe({ type: 'P' }),
    serialize.execute(),
    serialize.sync(),
  ];
  const answers = await pglite.execProtocolStream(Buffer.concat(messages)).catch((error) => {
    // It may have failed before it got its name.
    prepared.names.clear();
    throw error;
  });
  return parse.parseResults(answers, pglite.parsers, { rowMode, parsers })[0]?.rows ?? [];
}
