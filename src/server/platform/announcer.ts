import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Announcement } from './live.ts';

/** In milliseconds. A NOTIFY takes a lock on the whole database, so an instance sends few of them. */
const SEND_INTERVAL = 100;
/** A send on a dead connection must not hold back later events. */
const SEND_TIMEOUT = 5000;
/** A payload must be shorter than 8,000 bytes. */
const EVENTS_PER_PAYLOAD = 100;

interface Payload extends Announcement {
  sender: string;
}

/** Tells this instance at once what was committed. The other instances get it merged, ten times a second at most. */
export class Announcer {
  readonly #id = randomUUID();
  readonly #unsent = new Map<string, Announcement['events'][number]>();
  #jobsWait = false;
  #sending: Promise<void> | undefined;
  #isClosing = false;

  constructor(
    private readonly deliver: (announcement: Announcement) => void,
    private readonly sendToOthers: (payloads: string[]) => Promise<unknown>,
  ) {}

  announce(announcement: Announcement): void {
    if (!announcement.jobsWait && announcement.events.length === 0) return;
    this.deliver(announcement);
    this.#keep(announcement);
    this.#sending ??= this.#sendAll();
  }

  receive(text: string): void {
    const payload: Payload = JSON.parse(text);
    if (payload.sender !== this.#id) this.deliver(payload);
  }

  /** Sends what is left, so that the instances also hear of a command that ends at once. */
  async close(): Promise<void> {
    this.#isClosing = true;
    await this.#sending;
  }

  #keep({ events, jobsWait }: Announcement): void {
    for (const event of events) this.#unsent.set(event.join(), event);
    this.#jobsWait ||= jobsWait;
  }

  async #sendAll(): Promise<void> {
    while (this.#jobsWait || this.#unsent.size > 0) {
      const [events, jobsWait] = [[...this.#unsent.values()], this.#jobsWait];
      this.#unsent.clear();
      this.#jobsWait = false;
      const payloads: string[] = [];
      for (let first = 0; first === 0 || first < events.length; first += EVENTS_PER_PAYLOAD) {
        const part: Payload = { sender: this.#id, jobsWait, events: events.slice(first, first + EVENTS_PER_PAYLOAD) };
        payloads.push(JSON.stringify(part));
      }
      // The health check reports an outage. These events only wait for its end.
      const sent = this.sendToOthers(payloads).then(() => true);
      const wasSent = await Promise.race([sent, sleep(SEND_TIMEOUT, false, { ref: false })]).catch(() => false);
      if (!wasSent && !this.#isClosing) this.#keep({ events, jobsWait });
      if (!this.#isClosing) await sleep(SEND_INTERVAL);
    }
    this.#sending = undefined;
  }
}
