import { largeSet, type Step } from '../support/large-set.ts';
import { DATABASES } from '../support/product.ts';
import { type Part, type Row, whole } from '../support/report.ts';

const STEPS: Step[] = ['bulk', 'fetched', 'JSON', 'CSV', 'xlsx'];
const LARGEST_RATIO = 12;
const MAX_MEGABYTES = 1000;

export const scale: Part = async ({ short, databases }) => {
  const rows: Row[] = [];
  for (const database of databases) {
    const { sizes, small, large, peakMemory } = await largeSet(database, short);
    const steps = STEPS.map((step) => {
      const { time } = large[step];
      return { step, time, ratio: time / (small.reduce((sum, timings) => sum + timings[step].time, 0) / small.length) };
    });
    rows.push(
      {
        what: `${whole(sizes[1])} packs compared with ${whole(sizes[0])}, ${DATABASES[database]}`,
        measured: steps
          .map(({ step, time, ratio }) => `${step} ${(time / 1000).toFixed(1)} s (${ratio.toFixed(1)} ×)`)
          .join(', '),
        target: `at most ${LARGEST_RATIO} ×`,
        met: steps.every(({ ratio }) => ratio <= LARGEST_RATIO),
      },
      {
        what: `Peak memory in that run, ${DATABASES[database]}`,
        measured: `${whole(peakMemory)} MB`,
        target: 'under 1 GB',
        met: peakMemory < MAX_MEGABYTES,
      },
    );
  }
  return rows;
};
