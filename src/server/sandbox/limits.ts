import { MINUTE } from '../../domain/time.ts';

export const MEBIBYTE = 1024 * 1024;

export const LIMITS = {
  /** An indented mixed bulk of 100,000 items is about 75 MiB. */
  bulkBodyBytes: 128 * MEBIBYTE,
  smallBodyBytes: 8 * MEBIBYTE,
  depth: 32,
  attributes: 64,
  /** Only bodies over this size count as large, so bulks cannot crowd out single calls. */
  ordinaryBodyBytes: 32 * 1024,
  /** The same for the packs of a bulk, and of a result. */
  ordinaryPacks: 50,
  loggedBodyBytes: MEBIBYTE,
  wholeRequest: 5 * MINUTE,
  /** How long a client may leave a streamed result unread. */
  unreadResult: MINUTE,
} as const;

/** What an instance holds in memory at once. One supplier's share leaves room for the others. */
export const IN_FLIGHT = {
  calls: { supplier: 512, server: 2048, what: 'calls' },
  /** A body counts with the copies that the log makes of its start. */
  mebibytes: { supplier: 130, server: 170, what: 'MiB of large requests' },
  items: { supplier: 200_000, server: 400_000, what: 'items of bulks' },
  results: { supplier: 10, server: 16, what: 'large results' },
} as const;

/** A bulk is stored in chunks of this many packs. Each is decided in a transaction of its own, so that other calls get their turn. */
export const CHUNK_SIZE = 1000;
