import { and, eq, isNull, lt, or, type SQL, sql } from 'drizzle-orm';
import { KEPT_DAYS } from '../../../domain/retention.ts';
import { after, DAY } from '../../../domain/time.ts';
import type { Db } from '../../platform/database/database.ts';
import { deleteFile } from '../../platform/database/stored-files.ts';
import type { Platform } from '../../platform/platform.ts';
import { auditTrail } from '../../platform/tables.ts';
import type { User } from '../accounts/account.ts';
import { isAddressChangeOf } from '../accounts/remove-account.ts';
import { removeAssignments } from '../assignments/assignments.ts';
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

/** Returns the references of the removed requests, and their files. The caller deletes those, because they are large. */
export async function removeRequests(
  tx: Db,
  matches: SQL | undefined,
): Promise<{ references: string[]; fileIds: string[] }> {
  const { id, reference, replies } = supportRequests;
  const removed = await tx.delete(supportRequests).where(matches).returning({ id, reference, replies });
  await removeAssignments(
    tx,
    removed.map((request) => request.id),
  );
  return {
    references: removed.map((request) => request.reference),
    fileIds: removed.flatMap((request) => request.replies.flatMap(({ file }) => file?.id ?? [])),
  };
}

/** Guest requests are deleted by age, because there is no account that they could be deleted with. */
export async function sweepGuestRequests({ db, clock, transact }: Platform, stopping: AbortSignal): Promise<void> {
  const isOld = lt(supportRequests.createdAt, after(clock(), -KEPT_DAYS.guestRequests * DAY));
  const old = await db
    .select({ id: supportRequests.id })
    .from(supportRequests)
    .where(and(isNull(supportRequests.supplierId), isOld));
  for (const { id } of old) {
    stopping.throwIfAborted();
    await transact(async ({ tx }) => {
      for (const fileId of (await removeRequests(tx, eq(supportRequests.id, id))).fileIds) await deleteFile(tx, fileId);
    });
  }
}
