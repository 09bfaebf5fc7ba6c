import { and, gt, lt, type SQL } from 'drizzle-orm';
import type { PgColumn } from 'drizzle-orm/pg-core';
import { after, DAY, HOUR, latestValidEnd, MINUTE } from '../../../domain/time.ts';

const IDLE_LIMIT = 12 * HOUR;
const TOTAL_LIMIT = 7 * DAY;

/**
 * Sign-ins of suppliers and staff have the same limits. The upper bound on `lastUsedAt` is for a sign-in that was used
 * while the clock was far ahead, which would otherwise never expire.
 */
export function isUnexpired(table: { signedInAt: PgColumn; lastUsedAt: PgColumn }, now: Date): SQL {
  return and(
    gt(table.lastUsedAt, after(now, -IDLE_LIMIT)),
    lt(table.lastUsedAt, latestValidEnd(now, TOTAL_LIMIT)),
    gt(table.signedInAt, after(now, -TOTAL_LIMIT)),
  ) as SQL;
}

/** The time is updated at most once a minute, so that most requests need no database write. */
export function shouldUpdateLastUsed(lastUsedAt: Date, now: Date): boolean {
  return Math.abs(now.getTime() - lastUsedAt.getTime()) > MINUTE;
}
