import { and, asc, eq, sql } from 'drizzle-orm';
import type { Comment } from '../../../contract/comments.ts';
import type { Db } from '../../platform/database/database.ts';
import { removeAssignments } from '../assignments/assignments.ts';
import { openPauseOf } from './pauses.ts';
import { comments, reviewPauses } from './tables.ts';

export type StoredComment = typeof comments.$inferSelect;

export function toComment(stored: StoredComment, openPauseId: string | undefined): Comment {
  const { id, text, testCase, step, authorName, side, at, internal, pauseId } = stored;
  const place = { testCase: testCase ?? undefined, step: step ?? undefined };
  const asking = { question: pauseId !== null, awaitsAnswer: pauseId === openPauseId };
  return { id, text, ...place, by: authorName, side, at, ...asking, internal };
}

/** The one way to read comments. Only `reader: 'STAFF'` gets the internal notes. */
export async function commentsOf(
  db: Db,
  itemId: string,
  reader: StoredComment['side'],
  authorId?: string,
): Promise<Comment[]> {
  const rows = await db
    .select()
    .from(comments)
    .where(
      and(
        eq(comments.itemId, itemId),
        reader === 'STAFF' ? undefined : eq(comments.internal, false),
        authorId ? eq(comments.authorId, authorId) : undefined,
      ),
    )
    .orderBy(asc(comments.number));
  const openPauseId = rows.length > 0 ? await openPauseOf(db, itemId) : undefined;
  return rows.map((row) => toComment(row, openPauseId));
}

/** Removes the comments, pauses and assignments of baselines or registrations that are deleted. */
export async function removeConversations(tx: Db, itemIds: string[]): Promise<void> {
  for (const table of [comments, reviewPauses])
    await tx.delete(table).where(sql`${table.itemId} = any(${sql.param(itemIds)}::uuid[])`);
  await removeAssignments(tx, itemIds);
}
