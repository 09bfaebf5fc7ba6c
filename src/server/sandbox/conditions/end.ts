import { and, eq, gt, sql } from 'drizzle-orm';
import { CONDITIONS, type Condition } from '../../../contract/conditions.ts';
import type { Db } from '../../platform/database/database.ts';
import { restoreCertificate, restorePassword, withdrawTerms } from '../restore-credentials.ts';
import { batches, bulks, packs, sandboxUsers } from '../tables.ts';
import { updateSandboxUser } from '../users.ts';
import { isAged } from './active.ts';
import { type ConditionHolder, type ConditionScope, changeHolder } from './scope.ts';

export async function restoreAgedPacks(tx: Db, accountId: string, holder: ConditionHolder): Promise<void> {
  // After a reset, the same pack may hold another user's change.
  const isOwn = holder.userId ? sql`decommissioning ->> 'userId' = ${holder.userId}` : undefined;
  await tx
    .update(packs)
    .set({ decommissioning: sql`jsonb_set(decommissioning, '{at}', decommissioning -> 'realAt') - 'realAt'` })
    .where(and(isAged(accountId, holder.agedSerials), isOwn));
}

/** Ends the recalls that apply to all users. */
export async function endRecalls({ tx, account }: ConditionScope, setId?: string): Promise<void> {
  const inSet = setId ? eq(batches.setId, setId) : undefined;
  await tx
    .update(batches)
    .set({ recalled: false, recalledOnRequest: false })
    .where(and(eq(batches.accountId, account.id), eq(batches.recalledOnRequest, true), inSet));
}

/** A result stays delayed while the other one of account and user still has the condition. */
async function endSlowBulks(scope: ConditionScope): Promise<void> {
  const { tx, account, user, isOneUser, now } = scope;
  await changeHolder(scope, { bulkDelayMs: null });
  if (isOneUser && account.bulkDelayMs) return;
  const isReleased = isOneUser
    ? eq(bulks.userId, user.userId)
    : sql`user_id not in (select user_id from ${sandboxUsers} where account_id = ${account.id} and bulk_delay_ms is not null)`;
  await tx
    .update(bulks)
    .set({ heldUntil: null })
    .where(and(eq(bulks.accountId, account.id), gt(bulks.heldUntil, now), isReleased));
}

async function endCondition(scope: ConditionScope, condition: Condition): Promise<unknown> {
  const { tx, account, user, holder } = scope;
  switch (condition) {
    case 'HUB':
      return changeHolder(scope, { hubFailure: null });
    case 'SLOW_BULK':
      return endSlowBulks(scope);
    case 'PASSWORD':
      return restorePassword(scope, user);
    case 'CERTIFICATE':
      return restoreCertificate(scope, user);
    case 'TERMS':
      return withdrawTerms(scope, user);
    case 'AGED_PACK':
      await restoreAgedPacks(tx, account.id, holder);
      return changeHolder(scope, { agedSerials: [] });
    case 'RECALL':
      return scope.isOneUser ? updateSandboxUser(scope, user, { recalledBatches: [] }) : endRecalls(scope);
    default:
      return holder.fault?.fault === condition && changeHolder(scope, { fault: null });
  }
}

/** Ending the account's conditions leaves those of single users, so that one pipeline's clean-up cannot disturb another. */
export async function endConditions(scope: ConditionScope, only: Condition | undefined): Promise<void> {
  for (const condition of only ? [only] : CONDITIONS) await endCondition(scope, condition);
}
