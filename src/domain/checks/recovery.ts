import type { Label } from '../label.ts';
import type { CheckRules } from './check.ts';

export interface RecoveryPlan {
  steps: { step: string; operation: string; instruction: string; packs: Label[] }[];
}

export const recoveryRules: CheckRules<RecoveryPlan, null, RecoveryPlan> = {
  plan: () => ({ plan: { steps: [] }, packs: [], batches: [] }),
  publicPlan: (plan) => plan,
  packsOf: () => [],
  start: () => null,
  record: () => undefined,
  steps: () => [],
};
