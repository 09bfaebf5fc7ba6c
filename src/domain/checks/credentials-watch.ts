// A password change names no pack, so it would be in no run's log. These rules say which calls a run's log must get.
import { type GradedCall, hasSucceeded, type UsedCredentials } from '../baseline/grade.ts';

export const CREDENTIALS_STEPS = ['C1', 'C2', 'C3'] as const;
export type CredentialsStep = (typeof CREDENTIALS_STEPS)[number];

/** A run whose CREDENTIALS check waits for calls of a user. */
export interface WatchingRun {
  setId: string;
  startedAfterCall: number;
  openSteps: CredentialsStep[];
}

export type WatchedCall = Pick<GradedCall, 'operation' | 'returnCode' | 'answerWasSimulated' | 'usedCredentials'>;

const OPERATIONS: Record<CredentialsStep, string[]> = { C1: ['G445'], C2: ['G482', 'G483'], C3: ['G615'] };

export function hasWrongPassword({ returnCode, answerWasSimulated }: WatchedCall): boolean {
  return !answerWasSimulated && ['NMVS_FE_AU_01', 'NMVS_FE_AU_05'].includes(returnCode);
}

function finishes(step: CredentialsStep, { startedAfterCall }: WatchingRun, call: WatchedCall): boolean {
  const isNew = (credential: keyof UsedCredentials): boolean =>
    (call.usedCredentials?.[credential] ?? 0) > startedAfterCall;
  if (step === 'C2') return call.operation === 'G483' && hasSucceeded(call);
  return isNew(step === 'C1' ? 'passwordFromCall' : 'certificateFromCall');
}

/** Whether the run's log must get this call of the user, and which steps are still open after it. */
export function watchCall(run: WatchingRun, call: WatchedCall): { matters: boolean; openSteps: CredentialsStep[] } {
  const openSteps = run.openSteps.filter((step) => !finishes(step, run, call));
  const isAttempt = (step: CredentialsStep): boolean =>
    OPERATIONS[step].includes(call.operation) || (step === 'C1' && hasWrongPassword(call));
  return { matters: openSteps.length < run.openSteps.length || openSteps.some(isAttempt), openSteps };
}
