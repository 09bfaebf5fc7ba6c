/** A kind of work, and the type of its payload. Stored rows refer to it by name, so a name never changes. */
export interface JobKind<Payload> {
  name: string;
  maxAttempts: number;
  /** Never set: it only carries the type. */
  payload?: Payload;
}

export interface JobHandler {
  kind: JobKind<unknown>;
  /** May run twice for one job, if an instance dies. `stopping` is aborted when this one shuts down. */
  run(payload: unknown, stopping: AbortSignal): Promise<void>;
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
