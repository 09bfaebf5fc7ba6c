import { eq, sql } from 'drizzle-orm';
import { defineJob } from '../../platform/jobs/job.ts';
import type { Transaction } from '../../platform/transact.ts';
import { lockAccount } from '../account.ts';
import { packSets } from '../tables.ts';
import { showHiddenAnswers } from './hidden-answers.ts';

interface ReportedPacks {
  accountId: string;
  setId: string;
  serials: string[];
}

export const revealAnswersJob = defineJob<ReportedPacks>('reveal-answers', Number.POSITIVE_INFINITY);

/**
 * Puts the real answers of reported packs into the log. An ordinary run needs only this transaction.
 * After a load test with these packs, a job continues, so that other calls can run in between.
 */
export async function revealAnswers({ tx, enqueue, publish }: Transaction, reported: ReportedPacks): Promise<void> {
  const { accountId, setId, serials } = reported;
  if (!(await lockAccount(tx, accountId))) return;
  publish(accountId, 'log');
  if (!(await showHiddenAnswers(tx, accountId, serials))) return enqueue(revealAnswersJob, reported);
  // The grader remembers what it has read for one revision, and these calls have changed.
  await tx.update(packSets).set({ revision: sql`revision + 1` }).where(eq(packSets.id, setId));
  publish(accountId, 'baselines');
}
