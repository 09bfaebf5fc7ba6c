import type { PackReason, PackState, Reason } from './operations.ts';
import type { ReturnCode } from './return-codes.ts';

export interface Answer {
  returnCode: ReturnCode;
  state: PackState;
  reason?: Reason | undefined;
}

export type BatchKind = 'main' | 'dayZero' | 'expired' | 'recalled' | 'withdrawn' | 'intermarket' | 'ppn' | 'nhrn';

export interface ScenarioDefinition {
  purpose: string;
  verifyAnswers: Answer;
  batch?: BatchKind;
  setBy?: { reason: PackReason; user: 'another' | 'own'; daysAgo: number };
}

export const ACTIVE: Answer = { returnCode: 'NMVS_SUCCESS', state: 'ACTIVE' };
export const inactive = (reason: Reason, returnCode: ReturnCode = 'NMVS_SUCCESS'): Answer => ({
  returnCode,
  state: 'INACTIVE',
  reason,
});
const forged = (purpose: string, returnCode: ReturnCode): ScenarioDefinition => ({
  purpose,
  verifyAnswers: { returnCode, state: 'UNKNOWN' },
});
const setByAnotherUser = (purpose: string, reason: PackReason): ScenarioDefinition => ({
  purpose,
  verifyAnswers: inactive(reason),
  setBy: { reason, user: 'another', daysAgo: 1 },
});

const STANDARD = {
  ACTIVE: { purpose: 'An ordinary pack', verifyAnswers: ACTIVE },
  ACTIVE_DAY_ZERO: { purpose: 'Expiry day 00', verifyAnswers: ACTIVE, batch: 'dayZero' },
  ACTIVE_SPECIAL_CHARACTERS: { purpose: 'Special characters in the serial', verifyAnswers: ACTIVE },
  SUPPLIED_ELSEWHERE: setByAnotherUser('Dispensed by another user', 'SUPPLIED'),
  LOCKED_ELSEWHERE: setByAnotherUser('Locked by another user', 'LOCKED'),
  SUPPLIED_LONG_AGO: {
    purpose: 'Dispensed by you 11 days ago',
    verifyAnswers: inactive('SUPPLIED'),
    setBy: { reason: 'SUPPLIED', user: 'own', daysAgo: 11 },
  },
  DESTROYED: setByAnotherUser('Destroyed', 'DESTROYED'),
  STOLEN: setByAnotherUser('Reported stolen', 'STOLEN'),
  EXPIRED: { purpose: 'From an expired batch', verifyAnswers: inactive('EXPIRED'), batch: 'expired' },
  RECALLED: { purpose: 'From a recalled batch', verifyAnswers: inactive('RECALLED'), batch: 'recalled' },
  WITHDRAWN: { purpose: 'Withdrawn product', verifyAnswers: inactive('WITHDRAWN'), batch: 'withdrawn' },
  INTERMARKET: { purpose: 'From another market', verifyAnswers: ACTIVE, batch: 'intermarket' },
  UNKNOWN_PRODUCT: forged('Forged: unknown product', 'NMVS_NC_PC_01'),
  UNKNOWN_BATCH: forged('Forged: unknown batch', 'NMVS_FE_LOT_03'),
  UNKNOWN_SERIAL: forged('Forged: unknown serial', 'NMVS_NC_PC_02'),
  WRONG_BATCH: forged('Forged: wrong batch', 'NMVS_FE_LOT_13'),
  WRONG_EXPIRY: forged('Forged: wrong expiry', 'NMVS_FE_LOT_12'),
  // Add scenarios at the end, because programs may rely on the positions of a set's packs.
  PPN: { purpose: 'Has a PPN instead of a GTIN', verifyAnswers: ACTIVE, batch: 'ppn' },
  NHRN: { purpose: 'Has a national number (NHRN)', verifyAnswers: ACTIVE, batch: 'nhrn' },
} satisfies Record<string, ScenarioDefinition>;

const BASELINE_ONLY = {
  EXPORTED_ELSEWHERE: setByAnotherUser('Exported by another user', 'EXPORTED'),
  SAMPLE_ELSEWHERE: setByAnotherUser('Taken as a sample by another user', 'SAMPLE'),
  FREESAMPLE_ELSEWHERE: setByAnotherUser('Given as a free sample by another user', 'FREESAMPLE'),
} satisfies Record<string, ScenarioDefinition>;

export type Scenario = keyof typeof STANDARD | keyof typeof BASELINE_ONLY;
export const SCENARIOS: Record<Scenario, ScenarioDefinition> = { ...STANDARD, ...BASELINE_ONLY };
export const SCENARIO_NAMES = Object.keys(SCENARIOS) as [Scenario, ...Scenario[]];
export const STANDARD_SCENARIOS = Object.keys(STANDARD) as Scenario[];

export const DEFAULT_ACTIVE_PACKS = 20;
export const MAX_ACTIVE_PACKS = 100_000;
const PACKS_PER_SCENARIO = 2;

/** The special packs come early, so that the first pages of a large set show every scenario. */
export function standardScenarios(activeCount: number): Scenario[] {
  const active = Array<Scenario>(activeCount).fill('ACTIVE');
  const special = STANDARD_SCENARIOS.filter((scenario) => scenario !== 'ACTIVE').flatMap((scenario) =>
    Array<Scenario>(PACKS_PER_SCENARIO).fill(scenario),
  );
  return [...active.slice(0, DEFAULT_ACTIVE_PACKS), ...special, ...active.slice(DEFAULT_ACTIVE_PACKS)];
}
