import { type SQL, sql } from 'drizzle-orm';
import type { Topic } from '../../contract/live.ts';
import { seal } from './crypto/secrets.ts';
import type { Db } from './database/database.ts';
import { runRepeated } from './database/repeated.ts';
import type { JobKind } from './jobs/job-kind.ts';
import type { Announcement, Audience } from './live.ts';
import { auditTrail, jobs } from './tables.ts';

export interface Transaction {
  tx: Db;
  now: Date;
  /** For changes that the transaction does not read again. They run last, together in one statement. */
  writeLast(...changes: SQL[]): void;
  enqueue<Payload>(kind: JobKind<Payload>, payload: Payload, itemId?: string): void;
  publish(audience: Audience, ...topics: Topic[]): void;
  audit(actor: string, action: string, subject: string, details?: Record<string, unknown>): void;
}

export type Transact = <T>(work: (transaction: Transaction) => Promise<T>) => Promise<T>;

/** The commit was sent and no answer came: the change may have been stored, so it must not be tried again. */
export class CommitUnknownError extends Error {}

async function writeTogether(tx: Db, changes: SQL[]): Promise<void> {
  const statement = sql.raw('with ');
  // The fragments are not nested, because Drizzle gets slower with their depth.
  for (const [index, change] of changes.entries())
    statement.append(sql.raw(`${index > 0 ? '), ' : ''}step${index} as (`)).append(change);
  await runRepeated(tx, statement.append(sql.raw(') select')));
}

/** The one way to write: a change, its audit rows and its jobs commit together. Its live events follow the commit. */
export function createTransact(
  db: Db,
  clock: () => Date,
  jobKey: Buffer,
  announce: (announcement: Announcement) => void,
): Transact {
  return async (work) => {
    // It is set when the commit is about to be sent.
    let announcement: Announcement | undefined;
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
        if (lastChanges.length > 0) await writeTogether(tx, lastChanges);
        announcement = { events: [...events.values()], jobsWait: newJobs.length > 0 };
        return result;
      });
    } catch (cause) {
      throw announcement ? new CommitUnknownError('The database did not confirm the commit.', { cause }) : cause;
    } finally {
      // Also after a commit whose result is unknown, because an event too many does no harm.
      if (announcement) announce(announcement);
    }
  };
}
