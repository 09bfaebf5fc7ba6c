import { type ClientMessage, TELEMETRY_QUEUE_LENGTH, type TelemetryEvent } from '../../contract/live.ts';

/** Holds the newest events until the server has acknowledged them. */
export class TelemetryQueue {
  #events: TelemetryEvent[] = [];
  #sent: TelemetryEvent[] = [];
  #batch = 0;

  add(kind: TelemetryEvent['kind'], name: string): void {
    this.#events = [...this.#events, { kind, name: name.slice(0, 200) }].slice(-TELEMETRY_QUEUE_LENGTH);
  }

  nextBatch(): ClientMessage | undefined {
    if (this.#events.length === 0) return undefined;
    this.#sent = this.#events;
    return { type: 'telemetry', batch: ++this.#batch, events: this.#sent };
  }

  acknowledge(batch: number): void {
    if (batch === this.#batch) this.#events = this.#events.filter((event) => !this.#sent.includes(event));
  }
}

export const telemetry = new TelemetryQueue();
