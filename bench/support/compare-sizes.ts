import { median, millisecondsOf, type Row } from './report.ts';

const WARM_UP_ROUNDS = 20;
const LARGEST_RATIO = 2;

export type Queries = Record<string, () => Promise<void>>;

/** Times the same queries on a small and a large product, in turns. The large one may take twice as long. */
export async function compareSizes(
  what: string,
  products: [small: Queries, large: Queries],
  rounds: number,
): Promise<Row> {
  const figures = [];
  for (const query of Object.keys(products[0])) {
    const times: number[][] = [[], []];
    for (let round = 0; round < WARM_UP_ROUNDS + rounds; round += 1)
      for (const [index, queries] of products.entries()) times[index].push(await millisecondsOf(queries[query]));
    const [few, many] = times.map((each) => median(each.slice(WARM_UP_ROUNDS)));
    figures.push({ text: `${query} ${many.toFixed(1)} ms (${(many / few).toFixed(1)} ×)`, ratio: many / few });
  }
  return {
    what,
    measured: figures.map(({ text }) => text).join(', '),
    target: `at most ${LARGEST_RATIO} ×`,
    met: figures.every(({ ratio }) => ratio <= LARGEST_RATIO),
  };
}
