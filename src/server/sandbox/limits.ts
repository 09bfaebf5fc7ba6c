import { MINUTE } from '../../domain/time.ts';

const MEBIBYTE = 1024 * 1024;

export const LIMITS = {
  /** An indented mixed bulk of 100,000 items is about 75 MiB. */
  bulkBodyBytes: 128 * MEBIBYTE,
  smallBodyBytes: 8 * MEBIBYTE,
  depth: 32,
  attributes: 64,
  callsInFlight: 2048,
  callsInFlightPerAccount: 512,
  /** Only bodies over `ordinaryBodyBytes` count, so bulks cannot crowd out single calls. */
  largeBodyBytesInFlight: 160 * MEBIBYTE,
  ordinaryBodyBytes: 32 * 1024,
  loggedBodyBytes: MEBIBYTE,
  wholeRequest: 5 * MINUTE,
} as const;
