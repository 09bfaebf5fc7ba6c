import type { Topic } from '../../contract/live.ts';
import { SECOND } from '../../domain/time.ts';

/** A supplier's id, or one of the two groups. */
export type Audience = 'staff' | 'everyone' | (string & {});

export interface Announcement {
  events: [Audience, Topic][];
  jobsWait: boolean;
}

type Listener = (topics: Topic[]) => void;

const FLUSH_INTERVAL = SECOND / 4;

/** Sends the events that any instance has committed to this instance's sockets, at most four times a second. */
export class LiveEvents {
  readonly #listeners = new Map<Listener, Audience>();
  readonly #waiting = new Map<Audience, Set<Topic>>();
  #timer: NodeJS.Timeout | undefined;

  subscribe(audience: Audience, listener: Listener): () => void {
    this.#listeners.set(listener, audience);
    return () => this.#listeners.delete(listener);
  }

  receive(events: Announcement['events']): void {
    for (const [audience, topic] of events)
      this.#waiting.set(audience, (this.#waiting.get(audience) ?? new Set()).add(topic));
    this.#timer ??= setTimeout(() => this.#flush(), FLUSH_INTERVAL).unref();
  }

  #flush(): void {
    const forEveryone = this.#waiting.get('everyone') ?? [];
    for (const [listener, audience] of this.#listeners) {
      const topics = new Set([...forEveryone, ...(this.#waiting.get(audience) ?? [])]);
      if (topics.size > 0) listener([...topics]);
    }
    this.#waiting.clear();
    this.#timer = undefined;
  }
}
