// Finds the cheapest way in which one text became another. Positions count characters, from 0.

export interface Step {
  kind: 'same' | 'changed' | 'swapped' | 'lost' | 'added';
  /** The positions at which the step begins. */
  held: number;
  sent: number;
}

/** A cost of Infinity forbids the step. */
export interface Prices {
  /** For leaving out what comes before these positions. */
  start(held: number, sent: number): number;
  /** For leaving out what comes from these positions on. */
  end(held: number, sent: number): number;
  change(held: string, sent: string): number;
  lose(held: string): number;
  add(sent: number): number;
  swap: number;
}

export interface Alignment {
  start: { held: number; sent: number };
  steps: Step[];
  end: { held: number; sent: number };
}

const MOVES = [
  { kind: 'same', held: 1, sent: 1 },
  { kind: 'changed', held: 1, sent: 1 },
  { kind: 'swapped', held: 2, sent: 2 },
  { kind: 'lost', held: 1, sent: 0 },
  { kind: 'added', held: 0, sent: 1 },
] as const;
const [SAME, CHANGED, SWAPPED, LOST, ADDED, START] = [0, 1, 2, 3, 4, 5];

function traceBack(moves: Uint8Array, width: number, end: Alignment['end']): Alignment {
  const steps: Step[] = [];
  let { held, sent } = end;
  for (;;) {
    const move = MOVES[moves[held * width + sent] ?? START];
    if (!move) return { start: { held, sent }, steps: steps.reverse(), end };
    held -= move.held;
    sent -= move.sent;
    steps.push({ kind: move.kind, held, sent });
  }
}

/** Gives undefined if every alignment costs more than `budget`. A small budget ends the work after a few characters. */
export function align(held: string[], sent: string[], prices: Prices, budget: number): Alignment | undefined {
  const width = sent.length + 1;
  const costs = new Float32Array((held.length + 1) * width).fill(Infinity);
  const moves = new Uint8Array(costs.length);
  const additions = sent.map((_, at) => prices.add(at));
  const costAt = (cell: number): number => costs[cell] as number;
  function offer(cell: number, cost: number, move: number): void {
    if (cost > budget || cost >= costAt(cell)) return;
    costs[cell] = cost;
    moves[cell] = move;
  }
  let end: Alignment['end'] | undefined;
  let lowest = budget;
  // A swap skips a row, so only two rows over the budget end the search.
  for (let h = 0, rowsOverBudget = 0; h <= held.length && rowsOverBudget < 2; h += 1) {
    const own = held[h - 1] as string;
    const loss = h > 0 ? prices.lose(own) : Infinity;
    rowsOverBudget += 1;
    for (let s = 0, cell = h * width; s < width; s += 1, cell += 1) {
      const arrived = sent[s - 1] as string;
      const diagonal = h > 0 && s > 0 ? costAt(cell - width - 1) : Infinity;
      offer(cell, prices.start(h, s), START);
      if (own === arrived) offer(cell, diagonal, SAME);
      else if (diagonal <= budget) offer(cell, diagonal + prices.change(own, arrived), CHANGED);
      if (h > 1 && s > 1 && own === sent[s - 2] && held[h - 2] === arrived)
        offer(cell, costAt(cell - 2 * width - 2) + prices.swap, SWAPPED);
      if (h > 0) offer(cell, costAt(cell - width) + loss, LOST);
      if (s > 0) offer(cell, costAt(cell - 1) + (additions[s - 1] as number), ADDED);
      if (costAt(cell) <= budget) rowsOverBudget = 0;
      const total = costAt(cell) > lowest ? Infinity : costAt(cell) + prices.end(h, s);
      if (total > lowest) continue;
      lowest = total;
      end = { held: h, sent: s };
    }
  }
  return end && traceBack(moves, width, end);
}
