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
  /** Call this once. */
  release(): void;
}

type Amounts = Record<Resource, number>;

const RESOURCES = Object.keys(IN_FLIGHT) as Resource[];
const nothing = (): Amounts => ({ calls: 0, mebibytes: 0, items: 0, results: 0 });

/** Counts what the calls in flight hold in this instance's memory. */
export class Capacity {
  readonly #ofServer = nothing();
  /** Only for suppliers that have a reservation. */
  readonly #ofSuppliers = new Map<string, { held: Amounts; reservations: number }>();

  reserve(accountId: string): Reservation {
    const supplier = this.#ofSuppliers.get(accountId) ?? { held: nothing(), reservations: 0 };
    this.#ofSuppliers.set(accountId, supplier);
    supplier.reservations += 1;
    const own = nothing();
    const add = (resource: Resource, amount: number): void => {
      own[resource] += amount;
      supplier.held[resource] += amount;
      this.#ofServer[resource] += amount;
    };
    return {
      hold: (resource, amount) => {
        const more = amount - own[resource];
        if (more <= 0) return;
        if (supplier.held[resource] + more > IN_FLIGHT[resource].supplier)
          throw new NoCapacityError(resource, 'supplier');
        if (this.#ofServer[resource] + more > IN_FLIGHT[resource].server) throw new NoCapacityError(resource, 'server');
        add(resource, more);
      },
      release: () => {
        for (const resource of RESOURCES) add(resource, -own[resource]);
        if (--supplier.reservations === 0) this.#ofSuppliers.delete(accountId);
      },
    };
  }
}
