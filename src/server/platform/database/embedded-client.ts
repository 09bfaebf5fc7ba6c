import { setTimeout as sleep } from 'node:timers/promises';
import { SECOND } from '../../../domain/time.ts';
import { LAST_STATEMENT } from './database.ts';
import { EmbeddedThread, type Result } from './embedded-thread.ts';
import type { Statement } from './run-at-once.ts';

type Query = (statement: Omit<Statement, 'params'>, params?: unknown[]) => Promise<Result>;

/** While the cause of a crash lasts, callers are refused at once, and do not each wait for an opening that fails. */
const REOPEN_AFTER = 2 * SECOND;
/** In milliseconds: a pause after which no chain of statements is taken to be under way. */
const QUIET = 2;
const LONGEST_GIVING_WAY = 150;

/** As much of node-postgres's client as Drizzle uses. There is one connection, so statements and transactions take turns. */
export class EmbeddedClient {
  onNotification: (payload: string) => void = () => {};
  #thread: EmbeddedThread;
  #reopenAt = 0;
  #lastTurn: Promise<unknown>;
  #sentCommit: Promise<Result> | undefined;

  constructor(private readonly folder: string) {
    this.#thread = this.#newThread();
    this.#lastTurn = this.#thread.opened;
  }

  readonly query: Query = (...statement) => this.inTurn(() => this.connection.query(...statement));

  /** Only for work that has its turn. */
  readonly connection: { query: Query } = {
    query: async ({ text, name, rowMode }, params = []) => {
      const sentCommit = this.#sentCommit;
      this.#sentCommit = undefined;
      if (sentCommit)
        return text === 'commit' ? sentCommit : Promise.reject(new Error('A statement followed the last.'));
      const result = this.#thread.send({ text, name, rowMode, params });
      if (text.endsWith(LAST_STATEMENT)) return this.#commitAfter(result);
      if (text !== 'begin') return result;
      // Not waited for: statements run in order, and BEGIN fails only by a crash, which fails the rest too.
      result.catch(() => {});
      return { rows: [] };
    },
  };

  inTurn<T>(work: () => Promise<T>): Promise<T> {
    const turn = this.#lastTurn.then(async () => {
      // Only between turns: the rest of a transaction must not run on a new connection.
      if (this.#thread.failure && performance.now() >= this.#reopenAt) await this.#reopen();
      return work();
    });
    this.#lastTurn = turn.catch(() => {});
    return turn;
  }

  /** A request is a chain of short statements, each of which would otherwise wait for a long turn of its own. */
  async giveWay(): Promise<void> {
    const end = performance.now() + LONGEST_GIVING_WAY;
    for (let seen: unknown; seen !== this.#lastTurn && performance.now() < end; await sleep(QUIET)) {
      seen = this.#lastTurn;
      await seen;
    }
  }

  async close(): Promise<void> {
    this.#reopenAt = Number.POSITIVE_INFINITY;
    await this.inTurn(() => this.#thread.end());
  }

  /** The database would otherwise stand idle until this thread, busy with new requests, gets round to the commit. */
  async #commitAfter(last: Promise<Result>): Promise<Result> {
    const commit = this.#thread.send('commit unless failed');
    commit.catch(() => {});
    const result = await last.catch((error) => {
      if (!this.#thread.failure) throw error;
      // After a crash the commit may stand, so it is the commit that must be seen to fail.
      return { rows: [] };
    });
    this.#sentCommit = commit;
    return result;
  }

  #newThread(): EmbeddedThread {
    return new EmbeddedThread(this.folder, (payload) => this.onNotification(payload));
  }

  /** PostgreSQL crashes when it cannot write its log, as on a full disk, and recovers from it when opened again. */
  async #reopen(): Promise<void> {
    await this.#thread.end();
    this.#thread = this.#newThread();
    await this.#thread.opened;
    this.#reopenAt = Math.max(this.#reopenAt, performance.now() + REOPEN_AFTER);
  }
}
