// Small bodies are mostly the same markup, and PostgreSQL does not compress them. Each call is compressed on its own,
// against a fixed dictionary. So a lone call is as small as one in a group, and can be read and deleted alone.
import { deflateSync, inflateSync } from 'node:zlib';
import { sql } from 'drizzle-orm';
import { callBodies } from '../tables.ts';
import { BODY_DICTIONARY } from './body-dictionary.ts';

export interface Bodies {
  request: Buffer;
  response: Buffer;
  faultExcerpt: Buffer | null;
}

export interface CallBodies {
  accountId: string;
  number: number;
  bodies: Bodies;
  isHidden: boolean;
}

type StoredBodies = typeof callBodies.$inferSelect;

/** PostgreSQL compresses larger ones itself, and does not block this thread for it. */
const LARGEST_COMPRESSED = 16 * 1024;
const LENGTH_BYTES = 2;
/** For so little text, most of zlib's time goes into setting up its memory. */
const SMALL_TEXT = { dictionary: BODY_DICTIONARY, level: 3, windowBits: 12, memLevel: 3, chunkSize: 1024 };

const HIDDEN_RESPONSE = Buffer.from(
  '<!-- The response is hidden, because it is about a pack of the ANSWERS check that has not been reported. -->',
);

/** The size of a large value is in its header, so no body is read for this. */
export const BODY_BYTES = sql<number>`coalesce(octet_length(compressed),
  octet_length(request) + octet_length(coalesce(hidden_response, response)))`;

/** Select these columns for `readBodies`. */
export const BODY_COLUMNS = {
  request: callBodies.request,
  response: callBodies.response,
  compressed: callBodies.compressed,
};

function compress({ request, response }: Bodies): Buffer {
  const both = Buffer.concat([Buffer.alloc(LENGTH_BYTES), request, response]);
  both.writeUInt16BE(request.length);
  return deflateSync(both, SMALL_TEXT);
}

export function toStoredBodies({ accountId, number, bodies, isHidden }: CallBodies): StoredBodies {
  const { request, response, faultExcerpt } = bodies;
  // A hidden response is not compressed, because a statement will later move it.
  if (!isHidden && request.length + response.length <= LARGEST_COMPRESSED)
    return {
      accountId,
      number,
      faultExcerpt,
      request: null,
      response: null,
      hiddenResponse: null,
      compressed: compress(bodies),
    };
  const [shown, hiddenResponse] = isHidden ? [HIDDEN_RESPONSE, response] : [response, null];
  return { accountId, number, faultExcerpt, request, response: shown, hiddenResponse, compressed: null };
}

export function readBodies(stored: Pick<StoredBodies, keyof typeof BODY_COLUMNS>): {
  request: string;
  response: string;
} {
  if (!stored.compressed) return { request: `${stored.request}`, response: `${stored.response}` };
  const both = inflateSync(stored.compressed, { dictionary: BODY_DICTIONARY });
  const end = LENGTH_BYTES + both.readUInt16BE();
  return { request: both.toString('utf8', LENGTH_BYTES, end), response: both.toString('utf8', end) };
}
