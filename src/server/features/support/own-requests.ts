import { and, eq, isNull, lt, or, type SQL, sql } from 'drizzle-orm';
import { KEPT_DAYS } from '../../../domain/retention.ts';
import { after, DAY } from '../../../domain/time.ts';
import type { Db } from '../../platform/database/database.ts';
import { deleteInBatches } from '../../platform/database/delete-in-batches.ts';
import type { Platform } from '../../platform/platform.ts';
import type { User } from '../accounts/account.ts';
import { supportRequests } from './tables.ts';

/** What was asked as a guest counts too, once the address is known to be the user's. */
export function askedBy({ supplierId, email, confirmedAt }: User): SQL | undefined {
  const asGuest = and(isNull(supportRequests.supplierId), sql`${supportRequests.form} ->> 'email' = ${email}`);
  return or(eq(supportRequests.supplierId, supplierId), confirmedAt ? asGuest : undefined);
}

/** Gives their references. */
export async function removeRequests(tx: Db, user: User): Promise<string[]> {
  const { reference } = supportRequests;
  return (await tx.delete(supportRequests).where(askedBy(user)).returning({ reference })).map((row) => row.reference);
}

/** A guest has no account whose deletion would take them along. */
export function sweepGuestRequests({ db, clock }: Platform, stopping: AbortSignal): Promise<void> {
  const isOld = lt(supportRequests.createdAt, after(clock(), -KEPT_DAYS.guestRequests * DAY));
  return deleteInBatches(db, supportRequests, and(isNull(supportRequests.supplierId), isOld), stopping);
}
