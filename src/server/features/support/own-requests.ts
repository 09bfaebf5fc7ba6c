import { and, eq, isNull, lt, or, type SQL, sql } from 'drizzle-orm';
import { KEPT_DAYS } from '../../../domain/retention.ts';
import { after, DAY } from '../../../domain/time.ts';
import type { Db } from '../../platform/database/database.ts';
import { deleteInBatches } from '../../platform/database/delete-in-batches.ts';
import type { Platform } from '../../platform/platform.ts';
import { auditTrail } from '../../platform/tables.ts';
import type { User } from '../accounts/account.ts';
import { isAddressChangeOf } from '../accounts/remove-account.ts';
import { supportRequests } from './tables.ts';

/**
 * Matches the requests that the person sent as a guest, from an address that it has confirmed.
 * An address can move from one account to another.
 * A guest request then belongs to the first account that changed away from the address after the request was sent.
 * If there is none, it belongs to the account that has the address.
 */
export function askedAsGuest(user: User): SQL {
  if (!user.confirmedAt) return sql`false`;
  const sender = sql`${supportRequests.form} ->> 'email'`;
  const isOwnChange = isAddressChangeOf(user);
  const addresses = sql`array(select change.details ->> 'from' from ${auditTrail} as change where ${isOwnChange}) || ${user.email}::text`;
  const wasFormerHolder = sql`(select ${isOwnChange} from ${auditTrail} as change
    where change.action = 'email.changed' and change.details ->> 'from' = ${sender}
    and change.at >= ${supportRequests.createdAt} order by change.id limit 1)`;
  return sql`case when ${supportRequests.supplierId} is null and ${sender} = any(${addresses})
    then coalesce(${wasFormerHolder}, ${sender} = ${user.email}) end`;
}

/** Matches the company's requests, and those that these people sent as guests. */
export function askedBy(supplierId: string, people: User[]): SQL | undefined {
  return or(eq(supportRequests.supplierId, supplierId), ...people.map(askedAsGuest));
}

/** Returns the references of the removed requests. */
export async function removeRequests(tx: Db, matches: SQL | undefined): Promise<string[]> {
  const { reference } = supportRequests;
  return (await tx.delete(supportRequests).where(matches).returning({ reference })).map((row) => row.reference);
}

/** Guest requests are deleted by age, because there is no account that they could be deleted with. */
export function sweepGuestRequests({ db, clock }: Platform, stopping: AbortSignal): Promise<void> {
  const isOld = lt(supportRequests.createdAt, after(clock(), -KEPT_DAYS.guestRequests * DAY));
  return deleteInBatches(db, supportRequests, and(isNull(supportRequests.supplierId), isOld), stopping);
}
