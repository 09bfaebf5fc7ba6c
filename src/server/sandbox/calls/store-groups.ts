import { inArray, type SQL, sql } from 'drizzle-orm';
import { givenRows } from '../../platform/database/given-rows.ts';
import type { Transaction } from '../../platform/transact.ts';
import type { SandboxAccount } from '../account.ts';
import { runBulksJob } from '../bulks/run-bulks.ts';
import { wakeDiagnosis } from '../diagnosis/run-diagnosis.ts';
import { LogWriter } from '../log/log-writer.ts';
import { LoadedPacks } from '../packs/loaded-packs.ts';
import { bulks } from '../tables.ts';
import { updateSandboxUser } from '../users.ts';
import type { CallGroup } from './call-group.ts';

const CHANGED_BY_CALLS = {
  id: 'uuid',
  lastCallNumber: 'bigint',
  fault: 'jsonb',
  firstCallAt: 'timestamptz',
  lastCallAt: 'timestamptz',
  versionsInUse: 'jsonb',
};

function updateAccounts(accounts: SandboxAccount[]): SQL {
  return sql`update sandbox_accounts set last_call_number = given.last_call_number, fault = given.fault,
      first_call_at = given.first_call_at, last_call_at = given.last_call_at, versions_in_use = given.versions_in_use
    from ${givenRows(CHANGED_BY_CALLS, accounts)} where sandbox_accounts.id = given.id`;
}

/** Most calls change none of this, so each account has statements of its own. */
async function storeRareChanges(transaction: Transaction, group: CallGroup): Promise<void> {
  const { tx, enqueue } = transaction;
  const { account, log, changedUsers, newBulks, fetchedBulkIds } = group;
  for (const user of changedUsers) await updateSandboxUser(transaction, user, user);
  await group.certificates.store(transaction);
  if (fetchedBulkIds.length > 0) await tx.update(bulks).set({ fetched: true }).where(inArray(bulks.id, fetchedBulkIds));
  if (newBulks.length > 0) {
    await tx.insert(bulks).values(newBulks);
    enqueue(runBulksJob, { accountId: account.id });
  }
  if (log.needsDiagnosis) await wakeDiagnosis(transaction, account, 'diagnosingCalls');
}

export async function storeGroups(transaction: Transaction, groups: CallGroup[]): Promise<void> {
  if (groups.length === 0) return;
  for (const group of groups) await storeRareChanges(transaction, group);
  transaction.writeLast(
    ...LogWriter.changes(groups.map(({ log }) => log)),
    ...LoadedPacks.changes(groups.map(({ packs }) => packs)),
    updateAccounts(groups.map(({ account }) => account)),
  );
  for (const { account, fetchedBulkIds } of groups)
    transaction.publish(account.id, fetchedBulkIds.length > 0 ? 'log' : 'new-calls');
}
