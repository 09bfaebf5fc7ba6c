import { LRUCache } from 'lru-cache';
import { after, latestValidEnd, SECOND } from '../../../domain/time.ts';
import { ThrottledError } from '../../platform/abuse-guards/throttle.ts';
import type { Platform } from '../../platform/platform.ts';

/** The shared counter is updated in steps of this size, so that only few calls need a database write. */
const BLOCK = 200;

interface Usage {
  calls: number;
  items: number;
  refusal?: { since: Date; until: Date };
}

/** Limits a supplier's calls across all instances, and each instance may go over the limit by one step. */
export class CallQuota {
  readonly #usage = new LRUCache<string, Usage>({ max: 20_000 });

  constructor(private readonly platform: Platform) {}

  secondsToWait(accountId: string): number {
    const refusal = this.#usage.get(accountId)?.refusal;
    const now = this.platform.clock();
    // The clock may have been set back since.
    if (!refusal || refusal.since > latestValidEnd(now, 0)) return 0;
    return Math.max(0, Math.ceil((refusal.until.getTime() - now.getTime()) / SECOND));
  }

  async count(accountId: string, packs: number): Promise<void> {
    const usage = this.#usage.get(accountId) ?? { calls: 0, items: 0 };
    this.#usage.set(accountId, usage);
    usage.calls += 1;
    usage.items += Math.max(1, packs);
    if (usage.items < BLOCK) return;
    const { calls, items } = usage;
    Object.assign(usage, { calls: 0, items: 0 });
    const { throttle, clock } = this.platform;
    try {
      await throttle.hit('sandboxItems', accountId, items);
      await throttle.hit('sandboxCalls', accountId, calls);
    } catch (error) {
      if (!(error instanceof ThrottledError)) throw error;
      usage.refusal = { since: clock(), until: after(clock(), error.retryAfterSeconds * SECOND) };
    }
  }
}
