import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { atEnd } from './clean-up.ts';
import type { Supplier } from './product.ts';

/** Returns the waiting time of each call that the till has made since this function was last called. */
export type TakeWaits = () => Promise<number[]>;

export async function startTill(supplier: Supplier): Promise<TakeWaits> {
  const workerData = { settings: supplier.soap.settings, pack: (await supplier.createSet()).active[0] };
  const till = new Worker(new URL('till-worker.ts', import.meta.url), { workerData });
  atEnd(() => till.terminate());
  const failure = new Promise<never>((_, reject) => till.on('error', reject));
  return async () => {
    till.postMessage('waits');
    return (await Promise.race([once(till, 'message'), failure]))[0];
  };
}
