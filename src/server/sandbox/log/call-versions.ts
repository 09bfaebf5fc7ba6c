import { and, eq, inArray } from 'drizzle-orm';
import type { Db } from '../../platform/database/database.ts';
import { calls } from '../tables.ts';
import { callOfTransactionId } from '../transaction-id.ts';

/** Unlike `findCalls`, this does not read the calls' XML. */
export function findCallVersions(
  db: Db,
  accountId: string,
  ids: string[],
): Promise<{ nmvsTrxId: string; version: string | null }[]> {
  const numbers = ids.flatMap((id) => callOfTransactionId(id)?.number ?? []);
  return db
    .select({ nmvsTrxId: calls.nmvsTrxId, version: calls.version })
    .from(calls)
    .where(and(eq(calls.accountId, accountId), inArray(calls.number, numbers)));
}
