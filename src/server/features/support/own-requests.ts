import { and, eq, isNull, lt, or, type SQL, sql } from 'drizzle-orm';
import { KEPT_DAYS } from '../../../domain/retention.ts';
import { after, DAY } from '../../../domain/time.ts';
import type { Db } from '../../platform/database/database.ts';
import { deleteInBatches } from '../../platform/database/delete-in-batches.ts';
import type { Platform } from '../../platform/platform.ts';
import { auditTrail } from '../../platform/tables.ts';
import type { User } from '../accounts/account.ts';
import { supportRequests } from './tables.ts';

/**
 * What was asked as a guest counts too, once the address is known to be the user's. An address can pass from one
 * account to another: a request belongs to the first that gave the address up afterwards, or else to its holder.
 */
export function askedBy({ supplierId, email, confirmedAt }: User): SQL | undefined {
  const sender = sql`${supportRequests.form} ->> 'email'`;
  const changes = sql`${auditTrail} as change where change.action = 'email.changed'`;
  const addresses = sql`array(select change.details ->> 'from' from ${changes} and change.subject = ${supplierId}) || ${email}::text`;
  const formerHolder = sql`(select change.subject from ${changes} and change.details ->> 'from' = ${sender}
    and change.at >= ${supportRequests.createdAt} order by change.id limit 1)`;
  const asGuest = sql`case when ${supportRequests.supplierId} is null and ${sender} = any(${addresses})
    then coalesce(${formerHolder} = ${supplierId}, ${sender} = ${email}) end`;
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
