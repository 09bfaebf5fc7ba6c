import type { Db } from '../../platform/database/database.ts';
import type { Transaction } from '../../platform/transact.ts';
import { lockAccount, lockFreeAccounts, type SandboxAccount } from '../account.ts';
import { secretsOfBulks } from '../log/hidden-answers.ts';
import { LogWriter } from '../log/log-writer.ts';
import { LoadedPacks } from '../packs/loaded-packs.ts';
import type { SandboxUser } from '../users.ts';
import type { CallGroup } from './call-group.ts';
import { CertificateChanges } from './certificate-changes.ts';
import { type CommitResult, decideGroup } from './decide-group.ts';
import { findSets } from './find-sets.ts';
import type { IfBusy } from './group-commit.ts';
import type { PreparedCall } from './prepare-call.ts';
import type { CredentialsReader } from './read-credentials.ts';
import { storeGroups } from './store-groups.ts';

/** Only a transaction for one account may wait. */
async function lock(tx: Db, [first = '', ...others]: string[], ifBusy: IfBusy): Promise<SandboxAccount[]> {
  if (ifBusy === 'skip') return lockFreeAccounts(tx, [first, ...others]);
  const account = await lockAccount(tx, first);
  return account ? [account] : [];
}

async function openGroup(
  { tx, now }: Transaction,
  account: SandboxAccount,
  packs: LoadedPacks,
  calls: PreparedCall[],
): Promise<CallGroup> {
  const changedUsers = new Set<SandboxUser>();
  const askedBulks = calls.flatMap(({ foundBulk }) => foundBulk?.bulk ?? []);
  return {
    now,
    account,
    packs,
    log: new LogWriter(account.id, packs),
    certificates: new CertificateChanges(account.id),
    changedUsers,
    changeUser: (user, changes) => changedUsers.add(Object.assign(user, changes)),
    secretsOfBulks: await secretsOfBulks(tx, account.id, askedBulks),
    newBulks: [],
    fetchedBulkIds: [],
  };
}

/** Decides the calls of these accounts. Their changes and their log rows commit together. */
export async function commitCalls(
  transaction: Transaction,
  credentialsReader: CredentialsReader,
  callsOfAccounts: Map<string, PreparedCall[]>,
  ifBusy: IfBusy,
): Promise<Map<string, CommitResult[]>> {
  const { tx } = transaction;
  const namedPacks = new Map(
    [...callsOfAccounts].map(([id, calls]) => [id, calls.flatMap(({ logged }) => logged.summary.packs)]),
  );
  // The three statements are sent together and run in this order, so the reads begin only when the locks are held.
  const [accounts, credentials, packsOfAccounts] = await Promise.all([
    lock(tx, [...callsOfAccounts.keys()], ifBusy),
    credentialsReader.read(tx, [...callsOfAccounts.values()].flat()),
    LoadedPacks.loadEach(tx, namedPacks),
  ]);
  const results = new Map<string, CommitResult[]>();
  const groups: CallGroup[] = [];
  for (const account of accounts) {
    const calls = callsOfAccounts.get(account.id) as PreparedCall[];
    const packs = packsOfAccounts.get(account.id) as LoadedPacks;
    const group = await openGroup(transaction, account, packs, calls);
    const sets = await findSets(tx, account.id, packs, calls);
    results.set(account.id, decideGroup(transaction, group, calls, { credentials, sets }));
    groups.push(group);
  }
  await storeGroups(transaction, groups);
  if (ifBusy === 'skip' || accounts.length > 0) return results;
  return new Map([...callsOfAccounts].map(([id, calls]) => [id, calls.map(() => 'certificate deleted')]));
}
