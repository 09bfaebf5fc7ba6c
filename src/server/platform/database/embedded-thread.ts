import { extname } from 'node:path';
import { Worker } from 'node:worker_threads';
import type { WorkerReply, WorkerRequest } from './embedded-worker.ts';

export interface Result {
  rows: unknown[];
}

/** PostgreSQL's code for a server that has crashed. */
const CRASH_SHUTDOWN = '57P02';

/** One worker thread of the embedded database, from its start to its end. It answers requests in the order sent. */
export class EmbeddedThread {
  /** Resolves when the database is open or has failed to open. After a failure, the first statement throws the cause. */
  readonly opened: Promise<unknown>;
  failure: Error | undefined;
  readonly #worker: Worker;
  readonly #pending: { resolve: (result: Result) => void; reject: (error: Error) => void }[] = [];

  constructor(folder: string) {
    const script = new URL(`./embedded-worker${extname(import.meta.url)}`, import.meta.url);
    this.#worker = new Worker(script, { workerData: { folder } });
    this.#worker.on('message', (reply: WorkerReply) => {
      if ('rows' in reply) this.#pending.shift()?.resolve(reply);
      else if ('crash' in reply) this.#fail(reply.crash);
      else this.#pending.shift()?.reject(Object.assign(new Error(reply.error.message), reply.error));
    });
    this.#worker.on('error', ({ message }) => this.#fail(message));
    this.#worker.on('exit', () => this.#fail('it is closed'));
    this.opened = this.#nextReply().catch(() => {});
  }

  send(request: WorkerRequest): Promise<Result> {
    if (this.failure) return Promise.reject(this.failure);
    this.#worker.postMessage(request);
    return this.#nextReply();
  }

  async end(): Promise<void> {
    // A database that cannot close cleanly recovers from its log at the next start.
    await this.send('close').catch(() => {});
    await this.#worker.terminate();
  }

  #nextReply(): Promise<Result> {
    return new Promise((resolve, reject) => {
      this.#pending.push({ resolve, reject });
    });
  }

  #fail(cause: string): void {
    this.failure ??= Object.assign(new Error(`The embedded database has stopped: ${cause}`), { code: CRASH_SHUTDOWN });
    for (const { reject } of this.#pending.splice(0)) reject(this.failure);
  }
}
