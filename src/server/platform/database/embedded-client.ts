import { setTimeout as sleep } from 'node:timers/promises';
import { SECOND } from '../../../domain/time.ts';
import { EmbeddedThread, type Result } from './embedded-thread.ts';
import type { Statement } from './run-at-once.ts';
import { assertOutsideTransaction } from './transaction-guard.ts';

type Query = (statement: Omit<Statement, 'params'>, params?: unknown[]) => Promise<Result>;

/** After a reopening, callers are refused at once for this long. Otherwise each would wait for its own failed attempt. */
const REOPEN_AFTER = 2 * SECOND;
/** In milliseconds. After a pause this long, no request is assumed to be between two of its statements. */
const IDLE_AFTER = 2;
const LONGEST_WAIT_FOR_OTHERS = 150;

/** The part of node-postgres's client that Drizzle uses. There is one connection, so statements and transactions queue. */
export class EmbeddedClient {
  #thread: EmbeddedThread;
  #reopenAt = 0;
  #endOfQueue: Promise<unknown>;

  constructor(private readonly folder: string) {
    this.#thread = new EmbeddedThread(folder);
    this.#endOfQueue = this.#thread.opened;
  }

  readonly query: Query = (...statement) => this.withConnection(() => this.connection.query(...statement));

  /** Use this only inside `withConnection`. */
  readonly connection: { query: Query } = {
    query: async ({ text, name, rowMode }, params = []) => {
      const result = this.#thread.send({ text, name, rowMode, params });
      if (text !== 'begin') return result;
      // There is no need to wait: statements run in order, and BEGIN fails only in a crash, which fails the rest too.
      result.catch(() => {});
      return { rows: [] };
    },
  };

  /** Runs `work` when all earlier work has ended. */
  async withConnection<T>(work: () => Promise<T>): Promise<T> {
    assertOutsideTransaction();
    const result = this.#endOfQueue.then(async () => {
      // Only here, so that the rest of a transaction never runs on a new connection.
      if (this.#thread.failure && performance.now() >= this.#reopenAt) await this.#reopen();
      return work();
    });
    this.#endOfQueue = result.catch(() => {});
    return result;
  }

  /** A request is a chain of short statements. Without this pause, each of them would wait behind a long transaction. */
  async waitForOtherCallers(): Promise<void> {
    const end = performance.now() + LONGEST_WAIT_FOR_OTHERS;
    for (let seen: unknown; seen !== this.#endOfQueue && performance.now() < end; await sleep(IDLE_AFTER)) {
      seen = this.#endOfQueue;
      await seen;
    }
  }

  async close(): Promise<void> {
    this.#reopenAt = Number.POSITIVE_INFINITY;
    await this.withConnection(() => this.#thread.end());
  }

  /** PostgreSQL crashes when it cannot write its log, as on a full disk, and recovers from it when opened again. */
  async #reopen(): Promise<void> {
    await this.#thread.end();
    this.#thread = new EmbeddedThread(this.folder);
    await this.#thread.opened;
    this.#reopenAt = Math.max(this.#reopenAt, performance.now() + REOPEN_AFTER);
  }
}
