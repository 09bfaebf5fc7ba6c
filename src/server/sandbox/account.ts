import { eq, sql } from 'drizzle-orm';
import type { Db } from '../platform/database/database.ts';
import { isAnyOf, repeatedQuery } from '../platform/database/repeated.ts';
import type { Transaction } from '../platform/transact.ts';
import { sandboxAccounts } from './tables.ts';

export type SandboxAccount = typeof sandboxAccounts.$inferSelect;

const lockedAccount = repeatedQuery((tx) =>
  tx
    .select()
    .from(sandboxAccounts)
    .where(eq(sandboxAccounts.id, sql.placeholder('accountId')))
    .for('no key update'),
);

/**
 * Every writer takes this one lock, so writers cannot deadlock, on any number of instances.
 * Read the account's other rows in later statements, because this statement's snapshot is from before it got the lock.
 */
export async function lockAccount(tx: Db, accountId: string): Promise<SandboxAccount | undefined> {
  const [account] = await lockedAccount(tx).execute({ accountId });
  return account;
}

const lockedIfFree = repeatedQuery((tx) =>
  tx
    .select()
    .from(sandboxAccounts)
    .where(isAnyOf(sandboxAccounts.id, 'ids'))
    .for('no key update', { skipLocked: true }),
);

/** Like `lockAccount`, but leaves out an account that is locked. It is the only way to hold several accounts at once. */
export function lockFreeAccounts(tx: Db, ids: string[]): Promise<SandboxAccount[]> {
  return lockedIfFree(tx).execute({ ids });
}

export async function openAccount({ tx }: Transaction, accountId: string): Promise<void> {
  await tx.insert(sandboxAccounts).values({ id: accountId });
}

export async function suspendAccount({ tx }: Transaction, accountId: string, suspended: boolean): Promise<void> {
  await tx.update(sandboxAccounts).set({ suspended }).where(eq(sandboxAccounts.id, accountId));
}
