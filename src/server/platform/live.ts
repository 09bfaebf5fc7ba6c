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
  readonly #listeners = new Map<Audience, Set<Listener>>();
  readonly #waiting = new Map<Audience, Set<Topic>>();

  subscribe(audience: Audience, listener: Listener): () => void {
    const listeners = this.#listeners.get(audience) ?? new Set();
    this.#listeners.set(audience, listeners.add(listener));
    return () => {
      if (listeners.delete(listener) && listeners.size === 0) this.#listeners.delete(audience);
    };
  }

  receive(events: Announcement['events']): void {
    for (const [audience, topic] of events)
      for (const each of audience === 'everyone' ? this.#listeners.keys() : [audience]) this.#add(each, topic);
  }

  /** Each audience has its own timer, so that the pages of many suppliers do not all fetch at the same moment. */
  #add(audience: Audience, topic: Topic): void {
    if (!this.#listeners.has(audience)) return;
    const topics = this.#waiting.get(audience) ?? new Set();
    if (topics.size === 0) setTimeout(() => this.#flush(audience), FLUSH_INTERVAL).unref();
    this.#waiting.set(audience, topics.add(topic));
  }

  #flush(audience: Audience): void {
    const topics = [...(this.#waiting.get(audience) ?? [])];
    this.#waiting.delete(audience);
    for (const listener of this.#listeners.get(audience) ?? []) listener(topics);
  }
}
