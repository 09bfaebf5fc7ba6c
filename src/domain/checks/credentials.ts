import type { CheckRules } from './check.ts';

export interface CredentialsPlan {
  userId?: string;
}

export interface WatchingRun {
  setId: string;
}

export const credentialsRules: CheckRules<CredentialsPlan, null, CredentialsPlan> = {
  plan: () => ({ plan: {}, packs: [], batches: [] }),
  publicPlan: (plan) => plan,
  packsOf: () => [],
  start: () => null,
  record: () => undefined,
  steps: () => [],
};
