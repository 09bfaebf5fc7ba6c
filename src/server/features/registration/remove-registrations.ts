import { eq } from 'drizzle-orm';
import type { Db } from '../../platform/database/database.ts';
import { removeConversations } from '../conversation/comments.ts';
import { companyChanges, registrations } from './tables.ts';

/** Returns the ids of the removed registrations. */
export async function removeRegistrations(tx: Db, supplierId: string): Promise<string[]> {
  await tx.delete(companyChanges).where(eq(companyChanges.supplierId, supplierId));
  const removed = await tx.delete(registrations).where(eq(registrations.supplierId, supplierId)).returning();
  const ids = removed.map(({ id }) => id);
  await removeConversations(tx, ids);
  return ids;
}
