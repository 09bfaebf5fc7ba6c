import { MINUTE } from '../../domain/time.ts';

export const MEBIBYTE = 1024 * 1024;

export const LIMITS = {
  /** An indented mixed bulk of 100,000 items is about 75 MiB. */
  bulkBodyBytes: 128 * MEBIBYTE,
  smallBodyBytes: 8 * MEBIBYTE,
  depth: 32,
  attributes: 64,
  /** The reply repeats a WS-Addressing MessageID. */
  messageIdLength: 2048,
  /** Only bodies over this size count towards the memory limit, so single calls still work while bulks use it up. */
  ordinaryBodyBytes: 32 * 1024,
  /** In the same way, only a bulk or a result with more packs than this counts as large. */
  ordinaryPacks: 50,
  loggedBodyBytes: MEBIBYTE,
  wholeRequest: 5 * MINUTE,
  /** How long a client may leave a streamed result unread. */
  unreadResult: MINUTE,
} as const;

/** What an instance holds in memory at once. One supplier's share leaves room for the others. */
export const IN_FLIGHT = {
  calls: { supplier: 512, server: 2048, what: 'calls' },
  /** The size of a body includes the copies that the log makes of its first part. */
  mebibytes: { supplier: 130, server: 170, what: 'MiB of large requests' },
  items: { supplier: 200_000, server: 400_000, what: 'items of bulks' },
  results: { supplier: 10, server: 16, what: 'large results' },
} as const;

/**
 * A bulk is stored in chunks of this many packs. Each chunk has its own transaction, so that other calls can run in between.
 * Stored chunks may have another size, so a reader goes by their positions.
 */
export const CHUNK_SIZE = 400;
