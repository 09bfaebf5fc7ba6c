import { count, eq, inArray } from 'drizzle-orm';
import type { MailingProgress } from '../../../contract/articles.ts';
import type { Db } from '../database/database.ts';
import { jobs } from '../tables.ts';

export interface JobCounts {
  waiting: number;
  /** These run again only if an administrator retries them. */
  failed: number;
}

/** Counts the unfinished jobs of each item. An item without any is left out. */
export async function countJobsOf(db: Db, itemIds: string[]): Promise<Map<string | null, JobCounts>> {
  const rows = await db
    .select({ itemId: jobs.itemId, all: count(), failed: count(jobs.failedAt) })
    .from(jobs)
    .where(inArray(jobs.itemId, itemIds))
    .groupBy(jobs.itemId);
  return new Map(rows.map(({ itemId, all, failed }) => [itemId, { waiting: all - failed, failed }]));
}

/** For an item that has one job for each of its mails. */
export function progressOfMailing(
  recipients: number,
  mailed: number,
  { waiting, failed }: JobCounts = { waiting: 0, failed: 0 },
): MailingProgress {
  return { recipients, mailed, waiting, failed, cancelled: Math.max(0, recipients - mailed - waiting - failed) };
}

export async function cancelJobsOf(tx: Db, itemId: string): Promise<void> {
  await tx.delete(jobs).where(eq(jobs.itemId, itemId));
}
