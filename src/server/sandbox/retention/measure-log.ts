import { and, desc, eq, lt, type SQL, sql } from 'drizzle-orm';
import { QUOTAS } from '../../../domain/retention.ts';
import type { Db } from '../../platform/database/database.ts';
import type { SandboxAccount } from '../account.ts';
import { BODY_BYTES } from '../log/stored-bodies.ts';
import { bulks, callBodies } from '../tables.ts';

const ROWS_PER_QUERY = 2000;

/** The number of the newest call that does not fit, or 0. */
export interface Excess {
  bodies: number;
  calls: number;
}

async function firstBeyond(
  db: Db,
  table: typeof bulks | typeof callBodies,
  { id, lastCallNumber }: SandboxAccount,
  [weight, quota]: [SQL<number>, number],
  stopping: AbortSignal,
): Promise<number> {
  let total = 0;
  for (let last = lastCallNumber + 1; ; ) {
    stopping.throwIfAborted();
    const page = await db
      .select({ number: table.number, weight })
      .from(table)
      .where(and(eq(table.accountId, id), lt(table.number, last)))
      .orderBy(desc(table.number))
      .limit(ROWS_PER_QUERY);
    for (const row of page) {
      total += row.weight;
      if (total > quota) return row.number;
      last = row.number;
    }
    if (page.length < ROWS_PER_QUERY) return 0;
  }
}

/** Adds up from the newest call backwards. No running total is kept, because that would slow down every call. */
export async function measureLog(db: Db, account: SandboxAccount, stopping: AbortSignal): Promise<Excess> {
  const byBulks = await firstBeyond(db, bulks, account, [sql`${bulks.total}`, QUOTAS.packsInBulks], stopping);
  return {
    bodies: await firstBeyond(db, callBodies, account, [BODY_BYTES, QUOTAS.bodyBytes], stopping),
    calls: Math.max(byBulks, account.lastCallNumber - QUOTAS.calls),
  };
}
