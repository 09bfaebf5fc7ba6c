import type { LayoutPair } from '../keyboards/key-maps.ts';
import type { Cause } from './causes.ts';
import type { PackField } from './sent-code.ts';

/** One possible way in which the pack's value became the value in the request. */
export interface Explanation {
  causes: Cause[];
  /** The lower it is, the likelier is the explanation. */
  cost: number;
  /** Every pair of layouts that fits. */
  layouts: readonly LayoutPair[];
  notes: Partial<Record<Cause, string>>;
  /** The pack's next field, if it was joined to this value, and how many of its characters came with it. */
  joined?: { field: PackField; length: number } | undefined;
}

export const COSTS = {
  cause: 10,
  /** Any difference can be described as edits, so a cause that fits exactly is likelier. */
  edit: 12,
  /** For a difference that no cause explains. */
  unknown: 50,
} as const;

/** An explanation that costs this much more can still be the best, if another field has the same cause. */
export const COST_MARGIN = 5;

export const NO_FAULT: Explanation = { causes: [], cost: 0, layouts: [], notes: {} };
export const UNEXPLAINED: Explanation = { ...NO_FAULT, causes: ['VALUE_DIFFERS'], cost: COSTS.unknown };

export function withCause(explanation: Explanation, cause: Cause, note?: string): Explanation {
  return combine({ ...NO_FAULT, causes: [cause], cost: COSTS.cause, notes: { [cause]: note } }, explanation);
}

export function combine(first: Explanation, second: Explanation): Explanation {
  return {
    causes: [...first.causes, ...second.causes],
    cost: first.cost + second.cost,
    layouts: first.layouts.length > 0 ? first.layouts : second.layouts,
    notes: { ...first.notes, ...second.notes },
    joined: first.joined ?? second.joined,
  };
}

/** Keeps the likeliest explanations, one for each combination of causes. The cheapest comes first. */
export function likeliest(explanations: readonly Explanation[]): Explanation[] {
  const sorted = [...explanations].sort((a, b) => a.cost - b.cost);
  const byCauses = new Map<string, Explanation>();
  for (const explanation of sorted.filter(({ cost }) => cost <= (sorted[0]?.cost ?? 0) + COST_MARGIN)) {
    const key = explanation.causes.join();
    const first = byCauses.get(key);
    byCauses.set(key, first ? { ...first, layouts: [...first.layouts, ...explanation.layouts] } : explanation);
  }
  return [...byCauses.values()];
}
