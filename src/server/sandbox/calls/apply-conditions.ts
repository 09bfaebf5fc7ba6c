import type { ActiveFault, Condition } from '../../../contract/conditions.ts';
import { hasUnacceptedTerms } from '../../../domain/admission.ts';
import { operationOf } from '../../../domain/operations.ts';
import { codeIn, isAboutPack, type ReturnCode, raisesAlert } from '../../../domain/return-codes.ts';
import type { SandboxAccount } from '../account.ts';
import { isHeld } from '../bulks/find-bulk.ts';
import { hasLogin, type SentPack } from '../messages/command.ts';
import type { CallOutcome, PackAnswer } from '../messages/outcome.ts';
import { packConditionsOf } from '../packs/loaded-packs.ts';
import type { SandboxUser } from '../users.ts';
import type { CallGroup, NumberedCall } from './call-group.ts';

const FAULT_REFUSALS: Partial<Record<Condition, ReturnCode>> = {
  THROTTLED: 'NMVS_TE_TX_03',
  OUTAGE: 'NMVS_TE_REQ_01',
};

/** The code with which a condition answers a call in place of the rules. */
export function codeOfFault(fault: ActiveFault | undefined): ReturnCode | undefined {
  return fault && (FAULT_REFUSALS[fault.fault] ?? fault.returnCode);
}

const countedDown = (fault: ActiveFault): ActiveFault | null =>
  fault.calls > 1 ? { ...fault, calls: fault.calls - 1 } : null;

/**
 * Gives the simulated fault for the next call: the user's own, or else that of the account.
 * The count is changed under the account's lock, so that all instances share it.
 */
export function takeFault({ account, changeUser }: CallGroup, user: SandboxUser): ActiveFault | undefined {
  const fault = user.fault ?? account.fault;
  if (!fault) return undefined;
  if (user.fault) changeUser(user, { fault: countedDown(fault) });
  else account.fault = countedDown(fault);
  return fault;
}

export function bulkDelayOf(account: SandboxAccount, user: SandboxUser): number | null {
  return user.bulkDelayMs ?? account.bulkDelayMs;
}

/** A code about a pack's state comes with its real state, unless the condition names a reason. */
function simulatedPack(
  group: CallGroup,
  call: NumberedCall,
  request: SentPack,
  given: Pick<PackAnswer, 'code' | 'alert'>,
): PackAnswer {
  const { user, version, fault } = call;
  const verify = { request, operation: operationOf('G110'), version, userId: user.userId, role: user.role };
  const real = { ...group.packs.decideByRules(verify, group.now), ...given };
  if (fault?.reason) return { ...real, state: 'INACTIVE', reason: fault.reason };
  return /^NMVS_(SUCCESS|NC_PCK)/.test(given.code) ? real : { ...given, state: 'UNKNOWN' };
}

/** The outcome of a call that a fault answers in place of the rules. Such a call changes nothing. */
export function simulatedOutcome(group: CallGroup, call: NumberedCall): CallOutcome | undefined {
  const { fault, command, version, nmvsTrxId } = call;
  const wanted = codeOfFault(fault);
  // A request that could not be read has no response in which to report success.
  if (!fault || !wanted || (wanted === 'NMVS_SUCCESS' && command.kind === 'unreadable')) return undefined;
  const code = codeIn(version, wanted);
  const notifications = fault.notification ? [fault.notification] : [];
  const given = { code, alert: raisesAlert(wanted) };
  const outcome = { ...given, nmvsTrxId, at: group.now, notifications };
  if (command.kind !== 'pack' || !(isAboutPack(code) || fault.reason)) return outcome;
  const answer = simulatedPack(group, call, command.pack, given);
  return { ...outcome, content: { kind: 'pack', sent: command.pack, answer } };
}

/** The conditions that the log shows on a call. Read them before deciding the call, because it may end a condition. */
export function conditionsOn({ account, packs, now }: CallGroup, call: NumberedCall): Condition[] {
  const { fault, user, certificate, command, foundBulk, logged } = call;
  const isSlowed =
    (command.kind === 'bulk' && bulkDelayOf(account, user)) || (foundBulk && isHeld(foundBulk.bulk, now));
  const conditions: (Condition | undefined)[] = [
    fault?.fault,
    isSlowed ? 'SLOW_BULK' : undefined,
    hasLogin(command) && user.realPasswordExpiresAt ? 'PASSWORD' : undefined,
    certificate?.realExpiresAt ? 'CERTIFICATE' : undefined,
    hasLogin(command) && hasUnacceptedTerms(user) ? 'TERMS' : undefined,
    ...packs.conditionsOn(logged.summary.packs, packConditionsOf(account, user)),
  ];
  return conditions.filter((condition) => condition !== undefined);
}
