/**
 * How many days each kind of data is kept.
 * `docs/privacy.md` repeats these periods, and the `/gdpr` template repeats those that concern suppliers.
 */
export const KEPT_DAYS = {
  unconfirmedAccount: 30,
  expiredInvitations: 30,
  telemetry: 90,
  staffIpAddresses: 90,
  callBodies: 30,
  calls: 180,
  guestRequests: 365,
} as const;

const GIBIBYTE = 1024 ** 3;

/** These limits apply to each supplier. `RATE_LIMITS=off` disables all of them. */
export const QUOTAS = {
  standardSets: 1000,
  standardPacks: 5_000_000,
  baselines: 500,
  /** Practice runs, and baseline sets that were replaced before any submission. */
  unsubmittedRuns: 1000,
  /** A run grows with each test case that gets new packs. */
  packsOfRun: 5000,
  uploadBytes: 2 * GIBIBYTE,
  /** The files of support requests. All guests together count as one supplier. */
  supportFileBytes: GIBIBYTE,
  bodyBytes: 2 * GIBIBYTE,
  calls: 10_000_000,
  packsInBulks: 20_000_000,
} as const;

export const formatGibibytes = (bytes: number): string => `${bytes / GIBIBYTE} GiB`;
