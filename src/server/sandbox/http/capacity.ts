import { LIMITS } from '../limits.ts';

export interface Reservation {
  /** Asks for room for a body of this size in all. */
  growTo(bytes: number): boolean;
  release(): void;
}

/** Counts the calls and the large bodies that this instance holds in memory. */
export class Capacity {
  readonly #callsByAccount = new Map<string, number>();
  #calls = 0;
  #bytes = 0;

  reserve(accountId: string): Reservation | undefined {
    const ofAccount = this.#callsByAccount.get(accountId) ?? 0;
    if (this.#calls >= LIMITS.callsInFlight || ofAccount >= LIMITS.callsInFlightPerAccount) return undefined;
    this.#count(accountId, 1);
    let held = 0;
    return {
      growTo: (bytes) => {
        if (bytes <= Math.max(held, LIMITS.ordinaryBodyBytes)) return true;
        if (this.#bytes + bytes - held > LIMITS.largeBodyBytesInFlight) return false;
        this.#bytes += bytes - held;
        held = bytes;
        return true;
      },
      release: () => {
        this.#bytes -= held;
        this.#count(accountId, -1);
      },
    };
  }

  #count(accountId: string, change: number): void {
    this.#calls += change;
    const ofAccount = (this.#callsByAccount.get(accountId) ?? 0) + change;
    if (ofAccount === 0) this.#callsByAccount.delete(accountId);
    else this.#callsByAccount.set(accountId, ofAccount);
  }
}
