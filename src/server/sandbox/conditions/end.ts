import { and, between, eq, gt, inArray, isNotNull, or, sql } from 'drizzle-orm';
import { CONDITIONS, type Condition } from '../../../contract/conditions.ts';
import { SCENARIOS, STANDARD_SCENARIOS } from '../../../domain/scenarios.ts';
import { issuedDecommissioning } from '../../../domain/test-data.ts';
import type { Platform } from '../../platform/platform.ts';
import type { PackSet } from '../packs/pack-sets.ts';
import { batches, bulks, clientCertificates, packs } from '../tables.ts';
import { updateSandboxUser } from '../users.ts';
import { isAged } from './active.ts';
import { type AccountTransaction, changeAccount, lockForConditions } from './begin.ts';

const PACKS_PER_TRANSACTION = 2000;
const ISSUED_INACTIVE = STANDARD_SCENARIOS.filter((scenario) => SCENARIOS[scenario].setBy);

async function endRecalls({ tx, account }: AccountTransaction, setId?: string): Promise<void> {
  const inSet = setId ? eq(batches.setId, setId) : undefined;
  await tx
    .update(batches)
    .set({ recalled: false, recalledOnRequest: false })
    .where(and(eq(batches.accountId, account.id), eq(batches.recalledOnRequest, true), inSet));
}

async function endCondition(locked: AccountTransaction, condition: Condition): Promise<unknown> {
  const { tx, account, user, now } = locked;
  switch (condition) {
    case 'SLOW_BULK':
      await changeAccount(locked, { bulkDelayMs: null });
      return tx
        .update(bulks)
        .set({ heldUntil: null })
        .where(and(eq(bulks.accountId, account.id), gt(bulks.heldUntil, now)));
    case 'PASSWORD':
      return updateSandboxUser(locked, user, {
        passwordExpiresAt: user.realPasswordExpiresAt ?? user.passwordExpiresAt,
        realPasswordExpiresAt: null,
      });
    case 'CERTIFICATE':
      return tx
        .update(clientCertificates)
        .set({ expiresAt: sql`real_expires_at`, realExpiresAt: null })
        .where(and(eq(clientCertificates.userId, user.userId), isNotNull(clientCertificates.realExpiresAt)));
    case 'TERMS':
      return changeAccount(locked, { termsVersion: user.acceptedTermsVersion });
    case 'AGED_PACK':
      await changeAccount(locked, { agedSerials: [] });
      return tx
        .update(packs)
        .set({ decommissioning: sql`jsonb_set(decommissioning, '{at}', decommissioning -> 'realAt') - 'realAt'` })
        .where(isAged(account));
    case 'RECALL':
      return endRecalls(locked);
    default:
      return account.fault?.fault === condition && changeAccount(locked, { fault: null });
  }
}

export async function endConditions(locked: AccountTransaction, only: Condition | undefined): Promise<void> {
  for (const condition of only ? [only] : CONDITIONS) await endCondition(locked, condition);
}

async function resetPacks({ tx, now, user }: AccountTransaction, setId: string, first: number): Promise<void> {
  const issued = Object.fromEntries(
    ISSUED_INACTIVE.map((scenario) => [scenario, issuedDecommissioning(scenario, { now, userId: user.userId })]),
  );
  await tx
    .update(packs)
    .set({ decommissioning: sql`${JSON.stringify(issued)}::text::jsonb -> scenario` })
    .where(
      and(
        eq(packs.setId, setId),
        between(packs.position, first, first + PACKS_PER_TRANSACTION - 1),
        or(isNotNull(packs.decommissioning), inArray(packs.scenario, ISSUED_INACTIVE)),
      ),
    );
}

/** Uses short transactions, so that calls can be answered while a large set is reset. */
export async function resetSet({ transact }: Platform, { id, accountId, totalPacks }: PackSet): Promise<void> {
  for (let first = 0; first < totalPacks; first += PACKS_PER_TRANSACTION)
    await transact(async (transaction) => resetPacks(await lockForConditions(transaction, accountId), id, first));
  await transact(async (transaction) => endRecalls(await lockForConditions(transaction, accountId), id));
}
