import { and, desc, eq, inArray } from 'drizzle-orm';
import { isLocked } from '../../../domain/admission.ts';
import type { Db } from '../../platform/database/database.ts';
import { isAnyOf, repeatedQuery } from '../../platform/database/repeated.ts';
import type { Transaction } from '../../platform/transact.ts';
import { lockAccount } from '../account.ts';
import { runBulksJob } from '../bulks/run-bulks.ts';
import { takeFault } from '../conditions/on-call.ts';
import { wakeDiagnosis } from '../diagnosis/run-diagnosis.ts';
import { LogWriter } from '../log/log-writer.ts';
import { Shelf } from '../packs/locked-packs.ts';
import { bulks, clientCertificates, packSets, sandboxAccounts, sandboxUsers } from '../tables.ts';
import { newTransactionId } from '../transaction-id.ts';
import { type SandboxUser, updateSandboxUser } from '../users.ts';
import { answerCall } from './answer-call.ts';
import type { Call, CallOutcome } from './call.ts';
import type { Group } from './perform-operation.ts';

type Credentials = Map<string, { user: SandboxUser; certificate: typeof clientCertificates.$inferSelect }>;

const credentialsOf = repeatedQuery((tx) =>
  tx
    .select({ user: sandboxUsers, certificate: clientCertificates })
    .from(clientCertificates)
    .innerJoin(sandboxUsers, eq(sandboxUsers.userId, clientCertificates.userId))
    .where(isAnyOf(clientCertificates.fingerprint, 'fingerprints')),
);

async function readCredentials(tx: Db, calls: Call[]): Promise<Credentials> {
  const fingerprints = [...new Set(calls.map(({ holder }) => holder.fingerprint))];
  const rows = await credentialsOf(tx).execute({ fingerprints });
  // One object for each user, so that a call sees what the calls before it changed.
  const users = new Map(rows.map(({ user }) => [user.userId, user]));
  return new Map(
    rows.map(({ user, certificate }) => [
      certificate.fingerprint,
      { user: users.get(user.userId) ?? user, certificate },
    ]),
  );
}

function setsByContent(shelf: Shelf, { clues, preparation }: Call): string[] {
  const bySerial = preparation.result?.setIds ?? shelf.setsBySerial(clues.packs);
  return bySerial.length > 0 ? bySerial : shelf.setsByBatchOrProduct(clues.packs);
}

/** A call joins a set by its packs or ticket, else by batch or product, else by its software's name. */
async function findSets(tx: Db, accountId: string, shelf: Shelf, calls: Call[]): Promise<string[][]> {
  const byContent = calls.map((call) => setsByContent(shelf, call));
  const names = calls.flatMap(({ clues }, index) => (byContent[index]?.length ? [] : (clues.softwareName ?? [])));
  if (names.length === 0) return byContent;
  const named = await tx
    .select({ id: packSets.id, name: packSets.name })
    .from(packSets)
    .where(
      and(eq(packSets.accountId, accountId), eq(packSets.stage, 'READY'), inArray(packSets.name, [...new Set(names)])),
    )
    .orderBy(desc(packSets.createdAt));
  return byContent.map((ids, index) => {
    const newest = named.find(({ name }) => name === calls[index]?.clues.softwareName);
    return ids.length === 0 && newest ? [newest.id] : ids;
  });
}

function isStale({ preparation }: Call, user: SandboxUser): boolean {
  return preparation.passwordIsRight !== undefined && !isLocked(user) && preparation.passwordHash !== user.passwordHash;
}

/** Decides one account's calls in their order of arrival. Their changes and their log rows commit together. */
export async function commitCalls(transaction: Transaction, accountId: string, calls: Call[]): Promise<CallOutcome[]> {
  const { tx, now, writeLast, enqueue, publish } = transaction;
  const wanted = calls.flatMap(({ clues }) => clues.packs);
  // Sent together, and run in this order: the reads begin only once the lock is held.
  const [account, credentials, shelf] = await Promise.all([
    lockAccount(tx, accountId),
    readCredentials(tx, calls),
    Shelf.load(tx, accountId, wanted),
  ]);
  if (!account) return calls.map(() => 'unknown');
  const sets = await findSets(tx, accountId, shelf, calls);
  const changedUsers = new Set<SandboxUser>();
  const changeUser: Group['changeUser'] = (user, changes) => changedUsers.add(Object.assign(user, changes));
  const group: Group = {
    now,
    account,
    shelf,
    log: new LogWriter(accountId),
    changeUser,
    newBulks: [],
    fetchedBulkIds: [],
  };

  // The reminder counts the calls that are left.
  if (account.fault) publish(accountId, 'profile');
  const outcomes = calls.map((call, index): CallOutcome => {
    const held = credentials.get(call.holder.fingerprint);
    if (!held) return 'unknown';
    if (isStale(call, held.user)) return 'stale';
    const number = ++account.lastCallNumber;
    return answerCall(group, {
      ...call,
      ...held,
      fault: takeFault(account),
      number,
      nmvsTrxId: newTransactionId(number),
      setIds: sets[index] ?? [],
    });
  });

  for (const user of changedUsers) await updateSandboxUser(transaction, user, user);
  if (group.fetchedBulkIds.length > 0)
    await tx.update(bulks).set({ fetched: true }).where(inArray(bulks.id, group.fetchedBulkIds));
  if (group.newBulks.length > 0) {
    await tx.insert(bulks).values(group.newBulks);
    enqueue(runBulksJob, { accountId });
  }
  if (group.log.needsDiagnosis) await wakeDiagnosis(transaction, account, 'diagnosingCalls');
  const counted = tx
    .update(sandboxAccounts)
    .set({ lastCallNumber: account.lastCallNumber, fault: account.fault })
    .where(eq(sandboxAccounts.id, accountId));
  writeLast(...group.log.changes(), ...shelf.changes(), counted.getSQL());
  publish(accountId, 'log');
  return outcomes;
}
