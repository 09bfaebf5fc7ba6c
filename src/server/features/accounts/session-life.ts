import { and, gt, type SQL } from 'drizzle-orm';
import type { PgColumn } from 'drizzle-orm/pg-core';
import { after, DAY, HOUR, MINUTE } from '../../../domain/time.ts';

const IDLE_LIMIT = 12 * HOUR;
const TOTAL_LIMIT = 7 * DAY;

/** Suppliers' and staff's sign-ins last alike. */
export function isAlive(table: { signedInAt: PgColumn; lastUsedAt: PgColumn }, now: Date): SQL {
  return and(gt(table.lastUsedAt, after(now, -IDLE_LIMIT)), gt(table.signedInAt, after(now, -TOTAL_LIMIT))) as SQL;
}

/** Spares most requests a write. */
export function isWorthTouching(lastUsedAt: Date, now: Date): boolean {
  return now > after(lastUsedAt, MINUTE);
}
