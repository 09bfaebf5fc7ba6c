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
 * Matches the user's support requests. Requests sent as a guest are included if the user has confirmed the address.
 * An address can move from one account to another.
 * A guest request then belongs to the first account that changed away from the address after the request was sent.
 * If there is none, it belongs to the account that has the address.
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

/** Returns the references of the removed requests. */
export async function removeRequests(tx: Db, user: User): Promise<string[]> {
  const { reference } = supportRequests;
  return (await tx.delete(supportRequests).where(askedBy(user)).returning({ reference })).map((row) => row.reference);
}

/** Guest requests are deleted by age, because there is no account that they could be deleted with. */
export function sweepGuestRequests({ db, clock }: Platform, stopping: AbortSignal): Promise<void> {
  const isOld = lt(supportRequests.createdAt, after(clock(), -KEPT_DAYS.guestRequests * DAY));
  return deleteInBatches(db, supportRequests, and(isNull(supportRequests.supplierId), isOld), stopping);
}
