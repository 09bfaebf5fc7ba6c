import { CommitUnknownError } from '../../platform/transact.ts';

interface Waiting<Item, Result> {
  item: Item;
  resolve(result: Result): void;
  reject(error: unknown): void;
}

/** A group's bytes are copied several times on the way to the database, and the embedded database never frees memory. */
const LARGEST_GROUP = { items: 128, bytes: 1024 * 1024 };

/** Items that arrive while a transaction for their key is running share the next transaction, and so one sync to disk. */
export class GroupCommit<Item, Result> {
  readonly #queues = new Map<string, Waiting<Item, Result>[]>();

  constructor(
    private readonly commit: (key: string, items: Item[]) => Promise<Result[]>,
    private readonly bytesOf: (item: Item) => number,
  ) {}

  submit(key: string, item: Item): Promise<Result> {
    return new Promise((resolve, reject) => {
      const queue = this.#queues.get(key);
      if (queue) queue.push({ item, resolve, reject });
      else void this.#drain(key, [{ item, resolve, reject }]);
    });
  }

  async #drain(key: string, queue: Waiting<Item, Result>[]): Promise<void> {
    this.#queues.set(key, queue);
    while (queue.length > 0) await this.#run(key, this.#takeGroup(queue));
    this.#queues.delete(key);
  }

  #takeGroup(queue: Waiting<Item, Result>[]): Waiting<Item, Result>[] {
    let count = 0;
    let bytes = 0;
    for (const { item } of queue) {
      bytes += this.bytesOf(item);
      if (++count === LARGEST_GROUP.items || bytes >= LARGEST_GROUP.bytes) break;
    }
    return queue.splice(0, count);
  }

  async #run(key: string, group: Waiting<Item, Result>[]): Promise<void> {
    try {
      const results = await this.commit(
        key,
        group.map(({ item }) => item),
      );
      // The next group's first statements go out before these answers, so that the database works meanwhile.
      setImmediate(() => {
        for (const [index, { resolve }] of group.entries()) resolve(results[index] as Result);
      });
    } catch (error) {
      // After a rollback each item is retried alone, so that a bad item fails no other. A commit that may have succeeded is never retried.
      const mayRetry = group.length > 1 && !(error instanceof CommitUnknownError);
      for (const waiting of group) {
        if (mayRetry) await this.#run(key, [waiting]);
        else waiting.reject(error);
      }
    }
  }
}
