import type { CheckRules } from './check.ts';

export interface LabelsPlan {
  scans: string[];
}

export const labelsRules: CheckRules<LabelsPlan, null, LabelsPlan> = {
  plan: () => ({ plan: { scans: [] }, packs: [], batches: [] }),
  publicPlan: (plan) => plan,
  packsOf: () => [],
  start: () => null,
  record: () => undefined,
  steps: () => [],
};
