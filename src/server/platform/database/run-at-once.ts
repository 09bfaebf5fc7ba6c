import { type PGlite, parse, protocol, types } from '@electric-sql/pglite';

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
  const messages = [
    serialize.parse({ text }),
    serialize.bind({ values: params.map(toParameter) }),
    serialize.describe({ type: 'P' }),
    serialize.execute(),
    serialize.sync(),
  ];
  const answers = await pglite.execProtocolStream(Buffer.concat(messages));
  return parse.parseResults(answers, pglite.parsers, { rowMode, parsers })[0]?.rows ?? [];
}
