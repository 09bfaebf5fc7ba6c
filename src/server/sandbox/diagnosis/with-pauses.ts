import { setImmediate } from 'node:timers/promises';
import type { Platform } from '../../platform/platform.ts';

/** After this many milliseconds of comparing, the work pauses so that calls can be answered. */
const SLICE = 4;

/** An error in the rules loses only one diagnosis, and not the ones that wait behind it. */
export async function forEachWithPauses<T>(
  { log }: Pick<Platform, 'log'>,
  subjects: readonly T[],
  work: (subject: T, index: number) => void,
): Promise<void> {
  let sliceEnd = performance.now() + SLICE;
  for (const [index, subject] of subjects.entries()) {
    try {
      work(subject, index);
    } catch (err) {
      log.error({ err }, 'A diagnosis failed');
    }
    if (performance.now() < sliceEnd) continue;
    await setImmediate();
    sliceEnd = performance.now() + SLICE;
  }
}
