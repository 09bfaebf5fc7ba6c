import type { Label } from '../label.ts';
import type { CheckRules } from './check.ts';

export interface AnswersPlan {
  packs: (Label & { step: string; scan: string })[];
}

export const answersRules: CheckRules<AnswersPlan, null, AnswersPlan> = {
  plan: () => ({ plan: { packs: [] }, packs: [], batches: [] }),
  publicPlan: (plan) => plan,
  packsOf: () => [],
  start: () => null,
  record: () => undefined,
  steps: () => [],
};
