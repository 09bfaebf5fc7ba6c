import { and, eq, sql } from 'drizzle-orm';
import type { CredentialsStep } from '../../domain/checks/credentials-watch.ts';
import type { Transaction } from '../platform/transact.ts';
import { restoreCertificate, restorePassword, withdrawTerms } from './restore-credentials.ts';
import { sandboxUsers } from './tables.ts';
import { type SandboxUser, updateSandboxUser } from './users.ts';

const RESTORE: Record<CredentialsStep, (transaction: Transaction, user: SandboxUser) => Promise<void>> = {
  C1: restorePassword,
  C2: withdrawTerms,
  C3: restoreCertificate,
};

/**
 * Ends what a run's CREDENTIALS check has left open, unless another run needs it. Otherwise the user's password
 * and certificate would expire for nothing. The caller holds the account's lock.
 */
export async function stopCredentialsCheck(
  transaction: Transaction,
  { id, accountId }: { id: string; accountId: string },
): Promise<void> {
  const isWatched = sql`${sandboxUsers.watchingRuns} @> ${JSON.stringify([{ setId: id }])}::text::jsonb`;
  const [user] = await transaction.tx
    .select()
    .from(sandboxUsers)
    .where(and(eq(sandboxUsers.accountId, accountId), isWatched));
  if (!user) return;
  const others = user.watchingRuns.filter(({ setId }) => setId !== id);
  await updateSandboxUser(transaction, user, { watchingRuns: others });
  const stillNeeded = new Set(others.flatMap(({ openSteps }) => openSteps));
  for (const step of user.watchingRuns.flatMap(({ openSteps }) => openSteps))
    if (!stillNeeded.has(step)) await RESTORE[step](transaction, user);
}
