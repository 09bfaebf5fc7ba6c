import type { UsedCredentials } from '../../../domain/baseline/grade.ts';
import { watchCall } from '../../../domain/checks/credentials-watch.ts';
import type { ReturnCode } from '../../../domain/return-codes.ts';
import type { CallOutcome } from '../messages/outcome.ts';
import { codeOfFault } from './apply-conditions.ts';
import type { CallGroup, NumberedCall } from './call-group.ts';

/** A call with one of these codes had a certificate or a login that the sandbox did not accept. */
const NOT_ADMITTED: readonly ReturnCode[] = [
  'NMVS_FE_PKI_01',
  'NMVS_FE_PKI_06',
  'NMVS_FE_AU_01',
  'NMVS_FE_AU_02',
  'NMVS_FE_AU_05',
];

/** Read this before deciding the call, because a G445 changes it. */
export function credentialsOf({ user, certificate, authentication }: NumberedCall): UsedCredentials {
  return {
    passwordFromCall: authentication?.password === 'right' ? user.passwordFromCall : null,
    certificateFromCall: certificate?.fromCall ?? null,
  };
}

/** Finds the runs whose CREDENTIALS check was waiting for this call. A run stops waiting when its steps are over. */
export function watchCredentials(
  group: CallGroup,
  { user, fault, logged, sentByPortal }: NumberedCall,
  presented: UsedCredentials,
  { code }: CallOutcome,
): { watchingSetIds: string[]; usedCredentials: UsedCredentials | null } {
  if (sentByPortal) return { watchingSetIds: [], usedCredentials: null };
  const answerWasSimulated = codeOfFault(fault) !== undefined;
  const usedCredentials = answerWasSimulated || NOT_ADMITTED.includes(code) ? null : presented;
  const call = { operation: logged.summary.operation, returnCode: code, answerWasSimulated, usedCredentials };
  const watched = user.watchingRuns.map((run) => ({ run, ...watchCall(run, call) }));
  if (watched.some(({ run, openSteps }) => openSteps.length < run.openSteps.length)) {
    const watchingRuns = watched.flatMap(({ run, openSteps }) => (openSteps.length > 0 ? { ...run, openSteps } : []));
    group.changeUser(user, { watchingRuns });
  }
  const watchingSetIds = watched.flatMap(({ run, matters }) => (matters ? run.setId : []));
  return { watchingSetIds, usedCredentials: watchingSetIds.length > 0 ? usedCredentials : null };
}
