// What the company and its reviewers have written to each other. Internal notes belong to the staff alone.
import { inArray } from 'drizzle-orm';
import type { Db } from '../../platform/database/database.ts';
import { subjectsOf } from '../activity/company-entries.ts';
import { commentsOf } from '../conversation/comments.ts';
import { comments } from '../conversation/tables.ts';

/** With `authorId`, only that person's comments. `about` is the id of a baseline or a registration. */
export async function* commentPages(db: Db, supplierId: string, authorId?: string): AsyncGenerator<object[]> {
  const items = await db
    .selectDistinct({ id: comments.itemId })
    .from(comments)
    .where(inArray(comments.itemId, await subjectsOf(db, supplierId)));
  for (const { id } of items) {
    const written = await commentsOf(db, id, 'SUPPLIER', authorId);
    if (written.length > 0) yield written.map(({ internal: _internal, ...comment }) => ({ about: id, ...comment }));
  }
}
