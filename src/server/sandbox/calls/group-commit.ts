import { CommitUnknownError } from '../../platform/transact.ts';

interface Waiting<Item, Result> {
  item: Item;
  resolve(result: Result): void;
  reject(error: unknown): void;
}

/** What to do if another transaction holds a key's lock. */
export type IfBusy = 'wait' | 'skip';

/** Commits the items of these keys in one transaction. A key that was skipped has no results. */
export type Commit<Item, Result> = (items: Map<string, Item[]>, ifBusy: IfBusy) => Promise<Map<string, Result[]>>;

/** A group's bytes are copied several times on the way to the database, and the embedded database never frees memory. */
const LARGEST_GROUP = { items: 128, bytes: 1024 * 1024 };
/**
 * In milliseconds. After this time the next group starts, even if the one before it has not ended, as on a dead connection.
 * The time grows with the groups that are running, so a slow database gets larger groups and not many more of them.
 */
const longestWaitForGroup = (running: number): number => Math.min(50 * 4 ** running, 2000);

/**
 * Items that arrive while a transaction is running share the next one, and so one sync to disk.
 * A key is in only one transaction at a time, so its items are committed in their order of arrival.
 */
export class GroupCommit<Item, Result> {
  /** A key is here for as long as it has items that wait or are being committed. */
  readonly #queues = new Map<string, Waiting<Item, Result>[]>();
  /** The keys that have waiting items and are in no transaction, longest wait first. */
  readonly #ready = new Set<string>();
  #running = 0;
  /** The timer of the newest group, while the next one waits for it. */
  #holdingBack: NodeJS.Timeout | undefined;

  constructor(
    private readonly commit: Commit<Item, Result>,
    private readonly bytesOf: (item: Item) => number,
  ) {}

  submit(key: string, item: Item): Promise<Result> {
    return new Promise((resolve, reject) => {
      const queue = this.#queues.get(key);
      if (queue) return void queue.push({ item, resolve, reject });
      this.#queues.set(key, [{ item, resolve, reject }]);
      this.#release(key);
    });
  }

  #release(key: string): void {
    if (this.#queues.get(key)?.length) this.#ready.add(key);
    else this.#queues.delete(key);
    this.#startGroup();
  }

  #startGroup(): void {
    if (this.#ready.size === 0 || this.#holdingBack) return;
    const stopHoldingBack = (): void => {
      if (this.#holdingBack === timer) this.#holdingBack = undefined;
      this.#startGroup();
    };
    const timer = setTimeout(stopHoldingBack, longestWaitForGroup(this.#running));
    this.#holdingBack = timer;
    this.#running += 1;
    void this.#runTogether(this.#takeGroup()).then(() => {
      clearTimeout(timer);
      this.#running -= 1;
      stopHoldingBack();
    });
  }

  #takeGroup(): Map<string, Waiting<Item, Result>[]> {
    const group = new Map<string, Waiting<Item, Result>[]>();
    let [items, bytes] = [0, 0];
    const isFull = (): boolean => items >= LARGEST_GROUP.items || bytes >= LARGEST_GROUP.bytes;
    for (const key of this.#ready) {
      if (isFull()) break;
      const queue = this.#queues.get(key) ?? [];
      const before = items;
      for (const { item } of queue) {
        if (isFull()) break;
        items += 1;
        bytes += this.bytesOf(item);
      }
      group.set(key, queue.splice(0, items - before));
      this.#ready.delete(key);
    }
    return group;
  }

  /** It never waits for a key's lock. So it cannot deadlock, and a busy key does not hold back the others. */
  async #runTogether(group: Map<string, Waiting<Item, Result>[]>): Promise<void> {
    for (const [key, waiting] of await this.#attempt(group, 'skip'))
      void this.#runAlone(key, waiting).then(() => this.#release(key));
  }

  async #runAlone(key: string, waiting: Waiting<Item, Result>[]): Promise<void> {
    const failed = await this.#attempt(new Map([[key, waiting]]), 'wait');
    for (const one of failed.get(key) ?? []) await this.#runAlone(key, [one]);
  }

  /** Gives what must be tried again in smaller groups: a busy key, or everything after a rollback. */
  async #attempt(group: Map<string, Waiting<Item, Result>[]>, ifBusy: IfBusy): Promise<typeof group> {
    const all = [...group.values()].flat();
    let left = group;
    try {
      const items = new Map([...group].map(([key, waiting]) => [key, waiting.map(({ item }) => item)]));
      const results = await this.commit(items, ifBusy);
      left = new Map([...group].filter(([key]) => !results.has(key)));
      // The next group's first statements go out before these answers, so that the database works meanwhile.
      setImmediate(() => {
        for (const [key, ofKey] of results)
          for (const [index, result] of ofKey.entries()) group.get(key)?.[index]?.resolve(result);
      });
    } catch (error) {
      // A bad item must fail no other. But a commit that may have succeeded is never tried again.
      if (all.length === 1 || error instanceof CommitUnknownError) {
        left = new Map();
        for (const { reject } of all) reject(error);
      }
    }
    if (ifBusy === 'skip') for (const key of group.keys()) if (!left.has(key)) this.#release(key);
    return left;
  }
}
