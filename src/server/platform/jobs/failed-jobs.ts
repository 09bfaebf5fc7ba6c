import { and, desc, eq, isNotNull, isNull, type SQL } from 'drizzle-orm';
import { ApiError } from '../../../contract/errors.ts';
import type { FailedJob, JobFilter } from '../../../contract/jobs.ts';
import { offsetOf, type Page, toPage } from '../../../contract/paging.ts';
import { unsealJson } from '../crypto/secrets.ts';
import type { Platform } from '../platform.ts';
import { jobs } from '../tables.ts';
import type { Transaction } from '../transact.ts';
import type { JobHandler } from './job.ts';

/** The list of news shows how many newsletter mails have failed. */
const TOPICS = ['site', 'content'] as const;
const HAS_FAILED = isNotNull(jobs.lastError);
const STATES = { FAILED: isNotNull(jobs.failedAt), RETRYING: isNull(jobs.failedAt) };

export async function listFailedJobs(
  { db, clock, jobKey }: Platform,
  handlers: JobHandler[],
  filter: JobFilter,
): Promise<Page<FailedJob>> {
  const matches = and(HAS_FAILED, filter.status && STATES[filter.status]);
  const rows = await db
    .select()
    .from(jobs)
    .where(matches)
    .orderBy(desc(jobs.number))
    .limit(filter.limit)
    .offset(offsetOf(filter));
  const docs = await Promise.all(
    rows.map(async ({ sealedPayload, ...job }) => {
      const handler = handlers.find(({ kind }) => kind.name === job.name);
      const mail = await handler?.describeMail?.(unsealJson(jobKey, sealedPayload));
      return { ...job, mail: mail ?? null, due: !job.failedAt && job.runAt <= clock() };
    }),
  );
  return toPage(docs, await db.$count(jobs, matches), filter);
}

/** Keeps the count of attempts and the lease. A job past its limit gets one more attempt, and no job runs twice at once. */
function makeDue({ tx, now, publish }: Transaction, which?: SQL): Promise<{ name: string }[]> {
  publish('staff', ...TOPICS);
  return tx
    .update(jobs)
    .set({ failedAt: null, runAt: now })
    .where(and(HAS_FAILED, which))
    .returning({ name: jobs.name });
}

export async function retryJob(transaction: Transaction, actor: string, id: string): Promise<void> {
  const [job] = await makeDue(transaction, eq(jobs.id, id));
  if (!job) throw new ApiError(404, 'There is no such failed job. It may have succeeded meanwhile.');
  transaction.audit(actor, 'job.retried', id, job);
}

export async function retryAllJobs(transaction: Transaction, actor: string): Promise<{ count: number }> {
  const count = (await makeDue(transaction)).length;
  transaction.audit(actor, 'job.retried', 'all failed jobs', { count });
  return { count };
}

export async function discardJob({ tx, audit, publish }: Transaction, actor: string, id: string): Promise<void> {
  const [job] = await tx
    .delete(jobs)
    .where(and(eq(jobs.id, id), STATES.FAILED))
    .returning({ name: jobs.name });
  if (!job) throw new ApiError(404, 'There is no such job among those that have failed permanently.');
  audit(actor, 'job.discarded', id, job);
  publish('staff', ...TOPICS);
}
