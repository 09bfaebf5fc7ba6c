import { largeSet } from '../support/large-set.ts';
import { DATABASES } from '../support/product.ts';
import { type Part, percentile, type Row, whole } from '../support/report.ts';

const LONGEST_WAIT = 100;

export const neighbour: Part = async ({ short, databases }) => {
  const rows: Row[] = [];
  for (const database of databases) {
    const { sizes, large } = await largeSet(database, short);
    const steps = Object.entries(large).map(([step, { waits }]) => ({ step, wait: percentile(waits, 0.95) }));
    const longest = Math.max(...Object.values(large).flatMap(({ waits }) => waits));
    rows.push({
      what: `Another supplier's G110 during work on ${whole(sizes[1])} packs, ${DATABASES[database]}`,
      measured: `95% within, in ms: ${steps.map(({ step, wait }) => `${step} ${whole(wait)}`).join(', ')}; longest ${whole(longest)}`,
      target: `95% within ${LONGEST_WAIT} ms`,
      met: steps.every(({ wait }) => wait <= LONGEST_WAIT),
    });
  }
  return rows;
};
