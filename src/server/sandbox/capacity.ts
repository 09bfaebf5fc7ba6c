import { IN_FLIGHT } from './limits.ts';

type Resource = keyof typeof IN_FLIGHT;

/** Its message names the limit. */
export class NoCapacityError extends Error {
  constructor(resource: Resource, scope: 'supplier' | 'server') {
    const { what, [scope]: limit } = IN_FLIGHT[resource];
    const holder = scope === 'supplier' ? 'one supplier' : 'all suppliers together';
    super(`The sandbox is too busy for this call now. Allowed at once: ${limit} ${what} for ${holder}.`);
  }
}

export interface Reservation {
  /** Raises what this call holds of a resource to `amount`, or throws a NoCapacityError. */
  hold(resource: Resource, amount: number): void;
  release(): void;
}

/** Counts what the calls in flight hold in this instance's memory. */
export class Capacity {
  readonly #held = new Map<string, number>();

  reserve(accountId: string): Reservation {
    const own = new Map<Resource, number>();
    const keys = (resource: Resource) => ({ supplier: `${resource} ${accountId}`, server: resource });
    return {
      hold: (resource, amount) => {
        const more = amount - (own.get(resource) ?? 0);
        if (more <= 0) return;
        for (const scope of ['supplier', 'server'] as const)
          if ((this.#held.get(keys(resource)[scope]) ?? 0) + more > IN_FLIGHT[resource][scope])
            throw new NoCapacityError(resource, scope);
        own.set(resource, amount);
        for (const key of Object.values(keys(resource))) this.#add(key, more);
      },
      release: () => {
        for (const [resource, amount] of own) for (const key of Object.values(keys(resource))) this.#add(key, -amount);
        own.clear();
      },
    };
  }

  #add(key: string, change: number): void {
    const total = (this.#held.get(key) ?? 0) + change;
    if (total === 0) this.#held.delete(key);
    else this.#held.set(key, total);
  }
}
