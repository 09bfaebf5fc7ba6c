// A reviewer's question pauses the review. The answer, a new submission or a decision ends the pause.
import { and, eq, isNull, not, type SQL, type SQLWrapper, sql } from 'drizzle-orm';
import type { PgTable } from 'drizzle-orm/pg-core';
import { type Db, only } from '../../platform/database/database.ts';
import type { Transaction } from '../../platform/transact.ts';
import { reviewPauses } from './tables.ts';

const isOpenFor = (itemId: string): SQL | undefined =>
  and(eq(reviewPauses.itemId, itemId), isNull(reviewPauses.endedAt));

export async function openPauseOf(db: Db, itemId: string): Promise<string | undefined> {
  return (await db.select().from(reviewPauses).where(isOpenFor(itemId)))[0]?.id;
}

/** A further question joins the open pause. The caller holds the item's lock. */
export async function startPause({ tx, now }: Transaction, itemId: string): Promise<string> {
  const open = await openPauseOf(tx, itemId);
  return open ?? only(await tx.insert(reviewPauses).values({ itemId, startedAt: now }).returning()).id;
}

/** Returns whether the review was paused. The caller holds the item's lock. */
export async function endPause(
  { tx, now, publish }: Transaction,
  { id, supplierId }: { id: string; supplierId: string },
): Promise<boolean> {
  const ended = await tx.update(reviewPauses).set({ endedAt: now }).where(isOpenFor(id)).returning();
  if (ended.length > 0) for (const audience of [supplierId, 'staff']) publish(audience, 'comments');
  return ended.length > 0;
}

export function askedAtOf(queue: PgTable): SQL<Date | null> {
  return sql`(select started_at from review_pauses where item_id = ${queue}.id and ended_at is null)`.mapWith(
    reviewPauses.startedAt,
  );
}

export function isWaitingFor(queue: PgTable, side: 'REVIEWER' | 'SUPPLIER'): SQL {
  const isPaused = sql`exists (select from review_pauses where item_id = ${queue}.id and ended_at is null)`;
  return side === 'SUPPLIER' ? isPaused : not(isPaused);
}

/** `start`, moved on by the finished pauses between `start` and `end`. Waiting times are counted from this moment. */
export function startWithoutPauses(itemId: SQLWrapper, start: SQLWrapper, end: SQLWrapper = sql`'infinity'`): SQL {
  // As seconds, because an interval of days would depend on the database's time zone.
  return sql`(${start} + interval '1 second' * coalesce((select sum(extract(epoch from pause.ended_at - pause.started_at))
    from review_pauses as pause where pause.item_id = ${itemId} and pause.started_at >= ${start} and pause.ended_at <= ${end}), 0))`;
}
