import { eq, lte } from 'drizzle-orm';
import type { Platform } from '../../platform/platform.ts';
import type { Transaction } from '../../platform/transact.ts';
import { lockAccount } from '../account.ts';
import { restoreAgedPacks } from '../conditions/end.ts';
import { sandboxUsers } from '../tables.ts';
import { findSandboxUserById, type SandboxUser } from '../users.ts';

/** The user's certificates and conditions go with it, and its calls stay. The caller holds the account's lock. */
export async function removeUser({ tx, publish }: Transaction, user: SandboxUser): Promise<void> {
  await restoreAgedPacks(tx, user.accountId, user);
  await tx.delete(sandboxUsers).where(eq(sandboxUsers.userId, user.userId));
  publish(user.accountId, 'profile');
}

export async function removeExpiredUsers({ db, clock, transact }: Platform, stopping: AbortSignal): Promise<void> {
  const expired = await db
    .select({ userId: sandboxUsers.userId, accountId: sandboxUsers.accountId })
    .from(sandboxUsers)
    .where(lte(sandboxUsers.expiresAt, clock()));
  for (const { userId, accountId } of expired) {
    stopping.throwIfAborted();
    await transact(async (transaction) => {
      await lockAccount(transaction.tx, accountId);
      const user = await findSandboxUserById(transaction.tx, userId);
      if (user) await removeUser(transaction, user);
    });
  }
}
