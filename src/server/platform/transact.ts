import { type SQL, sql } from 'drizzle-orm';
import type { Topic } from '../../contract/live.ts';
import { seal } from './crypto/secrets.ts';
import { CHANNEL, type Db } from './database/database.ts';
import { runRepeated } from './database/repeated.ts';
import type { JobKind } from './jobs/job-kind.ts';
import type { Announcement, Audience } from './live.ts';
import { auditTrail, jobs } from './tables.ts';

export interface Transaction {
  tx: Db;
  now: Date;
  /** For changes that the transaction does not read again. They run last, in one statement together with the live events. */
  writeLast(...changes: SQL[]): void;
  enqueue<Payload>(kind: JobKind<Payload>, payload: Payload, itemId?: string): void;
  publish(audience: Audience, ...topics: Topic[]): void;
  audit(actor: string, action: string, subject: string, details?: Record<string, unknown>): void;
}

export type Transact = <T>(work: (transaction: Transaction) => Promise<T>) => Promise<T>;

/** The commit was sent and no answer came: the change may have been stored, so it must not be tried again. */
export class CommitUnknownError extends Error {}

async function finish(tx: Db, changes: SQL[], announcement: Announcement): Promise<void> {
  const isNews = announcement.jobsWait || announcement.events.length > 0;
  const select = isNews ? sql`select pg_notify(${CHANNEL}, ${JSON.stringify(announcement)})` : sql`select`;
  const steps = changes.map((change, index) => sql`${sql.raw(`step${index}`)} as (${change})`);
  if (steps.length > 0) await runRepeated(tx, sql`with ${sql.join(steps, sql`, `)} ${select}`);
  else if (isNews) await tx.execute(select);
}

/** The one way to write: a change, its audit rows, its jobs and its live events commit together or not at all. */
export function createTransact(db: Db, clock: () => Date, jobKey: Buffer): Transact {
  return async (work) => {
    let committing = false;
    try {
      return await db.transaction(async (tx) => {
        const now = clock();
        const newJobs: (typeof jobs.$inferInsert)[] = [];
        const entries: (typeof auditTrail.$inferInsert)[] = [];
        const events = new Map<string, Announcement['events'][number]>();
        const lastChanges: SQL[] = [];
        const result = await work({
          tx,
          now,
          writeLast: (...changes) => void lastChanges.push(...changes),
          enqueue({ name }, payload, itemId) {
            newJobs.push({
              name,
              itemId,
              sealedPayload: seal(jobKey, Buffer.from(JSON.stringify(payload))),
              runAt: now,
              createdAt: now,
            });
          },
          publish(audience, ...topics) {
            for (const topic of topics) events.set(`${audience} ${topic}`, [audience, topic]);
          },
          audit(actor, action, subject, details = {}) {
            entries.push({ at: now, actor, action, subject, details });
          },
        });
        // A statement takes a limited number of values, and a newsletter has a job for each reader.
        for (let first = 0; first < newJobs.length; first += 1000)
          await tx.insert(jobs).values(newJobs.slice(first, first + 1000));
        if (entries.length > 0) await tx.insert(auditTrail).values(entries);
        await finish(tx, lastChanges, { events: [...events.values()], jobsWait: newJobs.length > 0 });
        committing = true;
        return result;
      });
    } catch (cause) {
      throw committing ? new CommitUnknownError('The database did not confirm the commit.', { cause }) : cause;
    }
  };
}
