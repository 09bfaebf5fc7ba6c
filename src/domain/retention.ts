/** How many days each thing is kept. `docs/privacy.md` states the same, and the `/gdpr` template what concerns suppliers. */
export const KEPT_DAYS = {
  unconfirmedAccount: 30,
  telemetry: 90,
  staffIpAddresses: 90,
  callBodies: 30,
  calls: 180,
  guestRequests: 365,
} as const;

const GIBIBYTE = 1024 ** 3;

/** For each supplier. `RATE_LIMITS=off` lifts them all. */
export const QUOTAS = {
  standardSets: 1000,
  standardPacks: 5_000_000,
  baselines: 500,
  /** Practice runs, and baseline packs that were replaced before any submission. */
  spareRuns: 1000,
  /** A run grows with each test case that gets fresh packs. */
  packsOfRun: 5000,
  uploadBytes: 2 * GIBIBYTE,
  bodyBytes: 2 * GIBIBYTE,
  calls: 10_000_000,
  packsInBulks: 20_000_000,
} as const;

export const formatGibibytes = (bytes: number): string => `${bytes / GIBIBYTE} GiB`;
