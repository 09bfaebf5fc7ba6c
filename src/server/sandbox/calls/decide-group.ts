import { isLocked } from '../../../domain/admission.ts';
import { versionsOf, withCall } from '../../../domain/versions-in-use.ts';
import type { Transaction } from '../../platform/transact.ts';
import type { SandboxAccount } from '../account.ts';
import { newTransactionId } from '../transaction-id.ts';
import { hasExpired, type SandboxUser } from '../users.ts';
import { conditionsOn, takeFault } from './apply-conditions.ts';
import type { CommittedCall } from './call.ts';
import type { CallGroup, NumberedCall } from './call-group.ts';
import { decideCall } from './decide-call.ts';
import { logCall } from './log-call.ts';
import type { PreparedCall } from './prepare-call.ts';
import type { Credentials } from './read-credentials.ts';
import { credentialsOf, watchCredentials } from './watch-credentials.ts';

/** The two texts say what happened after the call was prepared. Such a call is not decided and not logged. */
export type CommitResult = CommittedCall | 'password changed' | 'certificate deleted';

function passwordHasChanged({ authentication }: PreparedCall, user: SandboxUser): boolean {
  if (!authentication || authentication.identityRefusal || isLocked(user)) return false;
  return authentication.passwordHash !== user.passwordHash;
}

function decideAndLog(group: CallGroup, call: NumberedCall, ownSetIds: string[]): CommittedCall {
  const ownConditions = conditionsOn(group, call);
  const presented = credentialsOf(call);
  const outcome = decideCall(group, call);
  const conditions = [...ownConditions, ...group.packs.finishCall()];
  const { reply, loggedBody } = call.replyWriter.write(outcome);
  const { watchingSetIds, usedCredentials } = watchCredentials(group, call, presented, outcome);
  const setIds = [...new Set([...ownSetIds, ...watchingSetIds])];
  logCall(group, call, { outcome, responseBody: loggedBody, conditions, setIds, usedCredentials });
  const delayMs = call.fault?.fault === 'DELAY' ? call.fault.delayMs : 0;
  return { outcome, reply, delivery: { delayMs, isLost: conditions.includes('LOST_REPLY') } };
}

/** A call that the portal sent shows nothing about the supplier's software. */
function noteUsage({ now, publish }: Transaction, account: SandboxAccount, decided: PreparedCall[]): void {
  const before = versionsOf(account.versionsInUse).join();
  for (const version of new Set(decided.filter((call) => !call.sentByPortal).map((call) => call.version))) {
    account.firstCallAt ??= now;
    account.lastCallAt = now;
    account.versionsInUse = withCall(account.versionsInUse, version, now);
  }
  if (versionsOf(account.versionsInUse).join() !== before) publish(account.id, 'site');
}

/** Decides one account's calls in their order of arrival. `sets` has the sets of each call. */
export function decideGroup(
  transaction: Transaction,
  group: CallGroup,
  calls: PreparedCall[],
  { credentials, sets }: { credentials: Map<PreparedCall, Credentials>; sets: string[][] },
): CommitResult[] {
  const { account, now } = group;
  // The portal shows how many calls a simulated fault will still affect.
  if (account.fault) transaction.publish(account.id, 'profile');
  const results = calls.map((call, index): CommitResult => {
    const current = credentials.get(call);
    if (!current || hasExpired(current.user, now)) return 'certificate deleted';
    if (passwordHasChanged(call, current.user)) return 'password changed';
    const number = ++account.lastCallNumber;
    const fault = takeFault(group, current.user);
    const numbered = { number, nmvsTrxId: newTransactionId(number), fault, ...call, ...current };
    return decideAndLog(group, numbered, sets[index] ?? []);
  });
  const decided = calls.filter((_, index) => typeof results[index] !== 'string');
  noteUsage(transaction, account, decided);
  return results;
}
