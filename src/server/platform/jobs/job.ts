import type { FailedJob } from '../../../contract/jobs.ts';
import type { Transaction } from '../transact.ts';
import type { JobKind } from './job-kind.ts';

/** A job is `REFUSED` when trying again would not help, and `FAILED` when it has used all its attempts. */
export type Attempt<Result> =
  { outcome: 'DONE'; result: Result } | { outcome: 'RETRYING' | 'REFUSED' | 'FAILED'; error: string };

export interface JobHandler<Payload = unknown, Result = unknown> {
  kind: JobKind<Payload>;
  /** May run twice for one job, if an instance dies. `stopping` is aborted when this one shuts down. */
  run(payload: Payload, stopping: AbortSignal): Promise<Result>;
  /** Runs in the transaction that ends the attempt, so what it stores always agrees with the job. */
  record?(transaction: Transaction, payload: Payload, attempt: Attempt<Result>): Promise<void>;
  /** What administrators may see of a mail that failed. */
  describeMail?(payload: Payload): Promise<FailedJob['mail']>;
  every?: number;
}

/** With at most five minutes between attempts, this is about a day. */
const DEFAULT_ATTEMPTS = 300;

export function defineJob<Payload>(name: string, maxAttempts = DEFAULT_ATTEMPTS): JobKind<Payload> {
  return { name, maxAttempts };
}

export function handle<Payload>(
  kind: JobKind<Payload>,
  run: (payload: Payload, stopping: AbortSignal) => Promise<void>,
): JobHandler {
  return { kind, run };
}

export function recurring(name: string, every: number, run: (stopping: AbortSignal) => Promise<unknown>): JobHandler {
  return {
    kind: defineJob(name, Number.POSITIVE_INFINITY),
    every,
    run: async (_payload, stopping) => void (await run(stopping)),
  };
}

/** Trying again would not help. */
export class PermanentJobError extends Error {}
