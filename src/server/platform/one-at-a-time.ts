/** Runs the work of one key in the order of arrival. Different keys do not wait for each other. */
export class OneAtATime {
  readonly #last = new Map<string, Promise<unknown>>();

  run<T>(key: string, work: () => Promise<T>): Promise<T> {
    const result = (this.#last.get(key) ?? Promise.resolve()).then(work);
    const ended: Promise<unknown> = result
      .catch(() => {})
      .then(() => this.#last.get(key) === ended && this.#last.delete(key));
    this.#last.set(key, ended);
    return result;
  }
}
