import { and, eq, inArray, isNotNull, type SQL, sql } from 'drizzle-orm';
import type { ActiveConditions } from '../../../contract/conditions.ts';
import { found } from '../../../contract/errors.ts';
import { hasUnacceptedTerms, termsAreOverdue } from '../../../domain/admission.ts';
import type { Db } from '../../platform/database/database.ts';
import type { SandboxAccount } from '../account.ts';
import { batches, clientCertificates, packs, sandboxAccounts } from '../tables.ts';
import { findSandboxUser } from '../users.ts';

export function isAged({ id, agedSerials }: SandboxAccount): SQL | undefined {
  return and(
    eq(packs.accountId, id),
    inArray(packs.serialNumber, agedSerials),
    sql`${packs.decommissioning} ->> 'realAt' is not null`,
  );
}

export function isCurrentCertificate(userId: string): SQL | undefined {
  return and(eq(clientCertificates.userId, userId), eq(clientCertificates.replaced, false));
}

/** Reads the real state of user, certificate and packs. So G445, G483 or a new certificate also ends its condition. */
export async function activeConditions(db: Db, accountId: string, now: Date): Promise<ActiveConditions> {
  const [row] = await db.select().from(sandboxAccounts).where(eq(sandboxAccounts.id, accountId));
  const account = found(row, 'Account');
  const user = await findSandboxUser(db, accountId);
  const isExpiredOnRequest = and(isCurrentCertificate(user?.userId ?? ''), isNotNull(clientCertificates.realExpiresAt));
  const aged = await db.select().from(packs).where(isAged(account));
  const recalled = await db
    .select()
    .from(batches)
    .where(and(eq(batches.accountId, accountId), eq(batches.recalledOnRequest, true)));
  return {
    fault: account.fault,
    bulkDelayMs: account.bulkDelayMs,
    password: user?.realPasswordExpiresAt
      ? { stage: now > user.passwordExpiresAt ? 'EXPIRED' : 'LAST_DAYS', expiresAt: user.passwordExpiresAt }
      : null,
    certificateExpired: (await db.$count(clientCertificates, isExpiredOnRequest)) > 0,
    terms:
      user && hasUnacceptedTerms(user, account)
        ? { stage: termsAreOverdue(user, account, now) ? 'OVERDUE' : 'WAITING', version: account.termsVersion }
        : null,
    agedPacks: aged.map(({ serialNumber }) => serialNumber),
    recalledBatches: recalled.map(({ batchId }) => batchId),
  };
}
