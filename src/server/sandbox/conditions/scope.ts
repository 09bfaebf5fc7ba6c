import { eq } from 'drizzle-orm';
import { found } from '../../../contract/errors.ts';
import type { Transaction } from '../../platform/transact.ts';
import { lockAccount, type SandboxAccount } from '../account.ts';
import { sandboxAccounts } from '../tables.ts';
import { lockUser, type SandboxUser, updateSandboxUser } from '../users.ts';

/** An account or a user: both can have these conditions. */
export type ConditionHolder = Pick<
  SandboxAccount & SandboxUser,
  'fault' | 'bulkDelayMs' | 'hubFailure' | 'agedSerials'
> & { userId?: string };

/** A transaction that holds the account's lock, and knows whose conditions it changes. */
export interface ConditionScope extends Transaction {
  account: SandboxAccount;
  /** Whose password, terms and certificate are meant: the named user, or else the first one. */
  user: SandboxUser;
  /** The named user, or else the account. */
  holder: ConditionHolder;
  isOneUser: boolean;
}

export async function lockScope(transaction: Transaction, accountId: string, userId?: string): Promise<ConditionScope> {
  const account = found(await lockAccount(transaction.tx, accountId), 'Account');
  const user = await lockUser(transaction, accountId, userId);
  transaction.publish(accountId, 'profile', 'log');
  return { ...transaction, account, user, holder: userId ? user : account, isOneUser: userId !== undefined };
}

export async function changeHolder(scope: ConditionScope, changes: Partial<ConditionHolder>): Promise<void> {
  if (scope.isOneUser) await updateSandboxUser(scope, scope.user, changes);
  else await scope.tx.update(sandboxAccounts).set(changes).where(eq(sandboxAccounts.id, scope.account.id));
}
