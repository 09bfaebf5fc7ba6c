import { eq, inArray } from 'drizzle-orm';
import { isLocked } from '../../../domain/admission.ts';
import { versionsOf, withCall } from '../../../domain/versions-in-use.ts';
import type { Transaction } from '../../platform/transact.ts';
import { lockAccount, type SandboxAccount } from '../account.ts';
import { runBulksJob } from '../bulks/run-bulks.ts';
import { wakeDiagnosis } from '../diagnosis/run-diagnosis.ts';
import { secretsOfBulks } from '../log/hidden-answers.ts';
import { LogWriter } from '../log/log-writer.ts';
import { LoadedPacks } from '../packs/loaded-packs.ts';
import { bulks, sandboxAccounts } from '../tables.ts';
import { newTransactionId } from '../transaction-id.ts';
import { hasExpired, type SandboxUser, updateSandboxUser } from '../users.ts';
import { conditionsOn, takeFault } from './apply-conditions.ts';
import type { CommittedCall } from './call.ts';
import type { CallGroup, NumberedCall } from './call-group.ts';
import { CertificateChanges } from './certificate-changes.ts';
import { decideCall } from './decide-call.ts';
import { findSets } from './find-sets.ts';
import { logCall } from './log-call.ts';
import type { PreparedCall } from './prepare-call.ts';
import { readCredentials } from './read-credentials.ts';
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

async function storeChanges(transaction: Transaction, group: CallGroup, changedUsers: Set<SandboxUser>): Promise<void> {
  const { tx, writeLast, enqueue, publish } = transaction;
  const { account, log, packs, newBulks, fetchedBulkIds } = group;
  for (const user of changedUsers) await updateSandboxUser(transaction, user, user);
  await group.certificates.store(transaction);
  if (fetchedBulkIds.length > 0) await tx.update(bulks).set({ fetched: true }).where(inArray(bulks.id, fetchedBulkIds));
  if (newBulks.length > 0) {
    await tx.insert(bulks).values(newBulks);
    enqueue(runBulksJob, { accountId: account.id });
  }
  if (log.needsDiagnosis) await wakeDiagnosis(transaction, account, 'diagnosingCalls');
  const { lastCallNumber, fault, firstCallAt, lastCallAt, versionsInUse } = account;
  const counters = tx
    .update(sandboxAccounts)
    .set({ lastCallNumber, fault, firstCallAt, lastCallAt, versionsInUse })
    .where(eq(sandboxAccounts.id, account.id));
  writeLast(...log.changes(), ...packs.changes(), counters.getSQL());
  publish(account.id, 'log');
}

/** Decides one account's calls in their order of arrival. Their changes and their log rows commit together. */
export async function commitCalls(
  transaction: Transaction,
  accountId: string,
  calls: PreparedCall[],
): Promise<CommitResult[]> {
  const { tx, now, publish } = transaction;
  const namedPacks = calls.flatMap(({ logged }) => logged.summary.packs);
  // The three statements are sent together and run in this order, so the reads begin only when the lock is held.
  const [account, credentials, packs] = await Promise.all([
    lockAccount(tx, accountId),
    readCredentials(
      tx,
      calls.map(({ owner }) => owner),
    ),
    LoadedPacks.load(tx, accountId, namedPacks),
  ]);
  if (!account) return calls.map(() => 'certificate deleted');
  const sets = await findSets(tx, accountId, packs, calls);
  const changedUsers = new Set<SandboxUser>();
  const group: CallGroup = {
    now,
    account,
    packs,
    log: new LogWriter(accountId, packs),
    certificates: new CertificateChanges(accountId),
    changeUser: (user, changes) => changedUsers.add(Object.assign(user, changes)),
    secretsOfBulks: await secretsOfBulks(
      tx,
      accountId,
      calls.flatMap(({ foundBulk }) => foundBulk?.bulk ?? []),
    ),
    newBulks: [],
    fetchedBulkIds: [],
  };

  // The portal shows how many calls a simulated fault will still affect.
  if (account.fault) publish(accountId, 'profile');
  const results = calls.map((call, index): CommitResult => {
    const current = credentials[index];
    if (!current || hasExpired(current.user, now)) return 'certificate deleted';
    if (passwordHasChanged(call, current.user)) return 'password changed';
    const number = ++account.lastCallNumber;
    const fault = takeFault(group, current.user);
    const numbered = { ...call, ...current, number, nmvsTrxId: newTransactionId(number), fault };
    return decideAndLog(group, numbered, sets[index] ?? []);
  });
  noteUsage(
    transaction,
    account,
    calls.filter((_, index) => typeof results[index] !== 'string'),
  );
  await storeChanges(transaction, group, changedUsers);
  return results;
}
