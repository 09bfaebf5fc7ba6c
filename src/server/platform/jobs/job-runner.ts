import { and, asc, eq, gt, inArray, isNull, lt, lte, or, sql } from 'drizzle-orm';
import { after, latestValidEnd, MINUTE, SECOND } from '../../../domain/time.ts';
import { sealJson, unsealJson } from '../crypto/secrets.ts';
import type { Db } from '../database/database.ts';
import { safeError } from '../log.ts';
import type { Platform } from '../platform.ts';
import { jobs } from '../tables.ts';
import { type Attempt, type JobHandler, PermanentJobError } from './job.ts';

type Job = typeof jobs.$inferSelect;

/** The limit is for each kind of job, so that a slow mail server cannot delay bulks. */
const CONCURRENCY = 3;
const POLL_INTERVAL = SECOND;
const HEARTBEAT_INTERVAL = 5 * SECOND;
/** Uses the database's clock, which all instances share. A job that a crash interrupted runs again after this time. */
const LEASE_END = sql`now() + interval '20 seconds'`;
const LONGEST_BACK_OFF = 5 * MINUTE;

function backOff(attempts: number): number {
  return Math.min(2 ** (attempts - 1) * SECOND, LONGEST_BACK_OFF);
}

export class JobRunner {
  readonly #handlers: Map<string, JobHandler>;
  readonly #longestWait: number;
  readonly #running = new Map<Job, Promise<void>>();
  readonly #stopping = new AbortController();
  #timers: NodeJS.Timeout[] = [];
  #claiming: Promise<void> | undefined;
  #wokenMeanwhile = false;

  constructor(
    private readonly platform: Platform,
    handlers: JobHandler[],
  ) {
    this.#handlers = new Map(handlers.map((handler) => [handler.kind.name, handler]));
    this.#longestWait = Math.max(LONGEST_BACK_OFF, ...handlers.map(({ every = 0 }) => every));
  }

  async start(): Promise<void> {
    const { db, clock, jobKey, events } = this.platform;
    const sealedPayload = sealJson(jobKey, null);
    for (const { kind, every } of this.#handlers.values()) {
      const job = { name: kind.name, recurringKey: kind.name, sealedPayload, runAt: clock(), createdAt: clock() };
      if (every) await db.insert(jobs).values(job).onConflictDoNothing();
    }
    events.on('jobsWait', () => this.#wake());
    this.#timers = [
      setInterval(() => this.#wake(), POLL_INTERVAL),
      setInterval(() => this.#extendLeases(), HEARTBEAT_INTERVAL),
    ];
    this.#wake();
  }

  async stop(): Promise<void> {
    this.#stopping.abort();
    await this.#claiming;
    await Promise.all(this.#running.values());
    this.#timers.forEach(clearInterval);
  }

  #wake(): void {
    if (this.#stopping.signal.aborted) return;
    this.#wokenMeanwhile = this.#claiming !== undefined;
    this.#claiming ??= this.#claimAll()
      .catch((err) => this.platform.log.warn({ err }, 'Jobs could not be claimed'))
      .finally(() => {
        this.#claiming = undefined;
        if (this.#wokenMeanwhile) this.#wake();
      });
  }

  async #claimAll(): Promise<void> {
    while (!this.#stopping.signal.aborted) {
      const job = await this.#claim();
      const handler = job && this.#handlers.get(job.name);
      if (!handler) return;
      const finished = this.#run(job, handler)
        .catch((err) => this.platform.log.warn({ err, job: job.name }, 'The end of a job could not be recorded'))
        .finally(() => {
          this.#running.delete(job);
          this.#wake();
        });
      this.#running.set(job, finished);
    }
  }

  async #claim(): Promise<Job | undefined> {
    const { db, clock } = this.platform;
    const running = [...this.#running.keys()];
    const names = [...this.#handlers.keys()].filter(
      (name) => running.filter((job) => job.name === name).length < CONCURRENCY,
    );
    // A time further ahead than any lease or wait was stored while a clock was wrong.
    const { leasedUntil, runAt } = jobs;
    const isFree = or(
      isNull(leasedUntil),
      lt(leasedUntil, sql`now()`),
      gt(leasedUntil, sql`now() + interval '5 minutes'`),
    );
    const isDue = or(lte(runAt, clock()), gt(runAt, latestValidEnd(clock(), this.#longestWait)));
    const next = db
      .select({ id: jobs.id })
      .from(jobs)
      .where(and(inArray(jobs.name, names), isDue, isNull(jobs.failedAt), isFree))
      .orderBy(asc(jobs.runAt), asc(jobs.number))
      .limit(1)
      .for('update', { skipLocked: true });
    const [job] = await db.update(jobs).set({ leasedUntil: LEASE_END }).where(eq(jobs.id, next)).returning();
    return job;
  }

  async #run(job: Job, handler: JobHandler): Promise<void> {
    const { db, jobKey, transact } = this.platform;
    const attempt = await this.#attempt(job, handler);
    if (!attempt) return void (await db.update(jobs).set({ leasedUntil: null }).where(eq(jobs.id, job.id)));
    if (!handler.record) return this.#end(db, job, handler, attempt);
    await transact(async (transaction) => {
      await handler.record?.(transaction, unsealJson(jobKey, job.sealedPayload), attempt);
      await this.#end(transaction.tx, job, handler, attempt);
    });
  }

  /** Gives nothing if the shutdown of this instance interrupted the job. */
  async #attempt(job: Job, handler: JobHandler): Promise<Attempt<unknown> | undefined> {
    const { jobKey, log } = this.platform;
    try {
      const result = await handler.run(unsealJson(jobKey, job.sealedPayload), this.#stopping.signal);
      return { outcome: 'DONE', result };
    } catch (err) {
      if (err === this.#stopping.signal.reason) return undefined;
      const attempts = job.attempts + 1;
      const byAttempts = attempts < handler.kind.maxAttempts ? 'RETRYING' : 'FAILED';
      const outcome = err instanceof PermanentJobError ? 'REFUSED' : byAttempts;
      log.warn(
        { err, job: job.name, attempts },
        outcome === 'RETRYING' ? 'A job failed and will run again' : 'A job failed permanently',
      );
      return { outcome, error: safeError(err).message.slice(0, 500) };
    }
  }

  async #end(db: Db, job: Job, { every }: JobHandler, attempt: Attempt<unknown>): Promise<void> {
    const now = this.platform.clock();
    const thisJob = eq(jobs.id, job.id);
    const release = (changes: Partial<Job>): Promise<unknown> =>
      db
        .update(jobs)
        .set({ leasedUntil: null, ...changes })
        .where(thisJob);
    if (attempt.outcome !== 'DONE') {
      const attempts = job.attempts + 1;
      const failedAt = attempt.outcome === 'RETRYING' ? null : now;
      await release({ attempts, lastError: attempt.error, runAt: after(now, backOff(attempts)), failedAt });
    } else if (every) await release({ attempts: 0, lastError: null, runAt: after(now, every) });
    else await db.delete(jobs).where(thisJob);
  }

  async #extendLeases(): Promise<void> {
    const { db, log } = this.platform;
    const ids = [...this.#running.keys()].map((job) => job.id);
    if (ids.length === 0) return;
    await db
      .update(jobs)
      .set({ leasedUntil: LEASE_END })
      .where(and(inArray(jobs.id, ids), sql`${jobs.leasedUntil} is not null`))
      .catch((err) => log.warn({ err }, 'Leases could not be extended'));
  }
}
