import { extname } from 'node:path';
import { Worker } from 'node:worker_threads';
import { CHANNEL } from './database.ts';
import type { WorkerReply, WorkerRequest } from './embedded-worker.ts';

interface Result {
  rows: unknown[];
}
type Query = (text: string, params?: unknown[], options?: { rowMode?: 'array' | 'object' }) => Promise<Result>;

/** As much of PGlite as Drizzle uses. There is one connection, so statements and transactions take turns. */
export class EmbeddedClient {
  onNotification: (payload: string) => void = () => {};
  readonly #worker: Worker;
  #pending: { resolve: (result: Result) => void; reject: (error: Error) => void } | undefined;
  #failure: Error | undefined;
  #lastTurn: Promise<unknown>;

  constructor(folder: string) {
    const script = new URL(`./embedded-worker${extname(import.meta.url)}`, import.meta.url);
    this.#worker = new Worker(script, { workerData: { folder, channel: CHANNEL } });
    this.#worker.on('message', (reply: WorkerReply) => {
      if ('notification' in reply) this.onNotification(reply.notification);
      else if ('rows' in reply) this.#pending?.resolve(reply);
      else this.#pending?.reject(Object.assign(new Error(reply.error.message), reply.error));
    });
    this.#worker.on('error', (error) => this.#fail(error));
    this.#worker.on('exit', () => this.#fail(new Error('The embedded database is closed.')));
    // The worker's first reply says that it is ready. If it fails instead, the first statement says why.
    this.#lastTurn = this.#nextReply().catch(() => {});
  }

  readonly query: Query = (...statement) => this.#inTurn(() => this.#run(...statement));

  transaction<T>(work: (client: { query: Query }) => Promise<T>): Promise<T> {
    return this.#inTurn(async () => {
      await this.#run('begin');
      try {
        const result = await work({ query: inSequence(this.#run) });
        await this.#run('commit');
        return result;
      } catch (error) {
        await this.#run('rollback');
        throw error;
      }
    });
  }

  async close(): Promise<void> {
    if (!this.#failure) await this.#inTurn(() => this.#send('close'));
    await this.#worker.terminate();
  }

  readonly #run: Query = (text, params = [], { rowMode = 'object' } = {}) => this.#send({ text, params, rowMode });

  #send(request: WorkerRequest): Promise<Result> {
    if (this.#failure) return Promise.reject(this.#failure);
    this.#worker.postMessage(request);
    return this.#nextReply();
  }

  #nextReply(): Promise<Result> {
    return new Promise((resolve, reject) => {
      this.#pending = { resolve, reject };
    });
  }

  #fail(error: Error): void {
    this.#failure ??= error;
    this.#pending?.reject(this.#failure);
  }

  #inTurn<T>(work: () => Promise<T>): Promise<T> {
    const turn = this.#lastTurn.then(work);
    this.#lastTurn = turn.catch(() => {});
    return turn;
  }
}

/** Statements that a transaction starts together still run one after another. */
function inSequence(query: Query): Query {
  let last: Promise<unknown> = Promise.resolve();
  return (...statement) => {
    const result = last.then(() => query(...statement));
    last = result.catch(() => {});
    return result;
  };
}
