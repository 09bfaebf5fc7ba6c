import { and, eq } from 'drizzle-orm';
import { CONDITION_LIMITS } from '../../../contract/conditions.ts';
import { type Operation, operationOf } from '../../../domain/operations.ts';
import { latestValidEnd } from '../../../domain/time.ts';
import type { Db } from '../../platform/database/database.ts';
import type { AnsweredPack, BulkResult, PackAnswer } from '../messages/outcome.ts';
import { bulks, callSets } from '../tables.ts';
import { callOfTransactionId, itemTransactionId } from '../transaction-id.ts';
import { readChunk } from './chunks.ts';

type Bulk = typeof bulks.$inferSelect;

export interface FoundBulk {
  bulk: Bulk;
  setIds: string[];
  /** Missing while the bulk is not finished, or if the caller asked the wrong service for it. */
  result?: BulkResult;
}

/** Whether a condition, or the fault of one of its packs, still holds back a bulk's result. */
export function isHeld({ heldUntil, heldByPackUntil }: Bulk, now: Date): boolean {
  const latest = latestValidEnd(now, CONDITION_LIMITS.bulkDelayMs);
  return [heldUntil, heldByPackUntil].some((until) => until !== null && until > now && until < latest);
}

async function* readAnswers(db: Db, bulk: Bulk): AsyncGenerator<AnsweredPack[]> {
  for (let first = 0; first < bulk.total; ) {
    const { packs, answers = [], decidedAt = '' } = await readChunk(db, bulk.id, first);
    yield packs.map((sent, index) => ({
      sent,
      answer: answers[index] as PackAnswer,
      nmvsTrxId: itemTransactionId(bulk.ticket, first + index),
      decidedAt,
    }));
    first += packs.length;
  }
}

/** A finished bulk never changes, so its result can be read without the account's lock. */
export async function findBulk(
  db: Db,
  { accountId, userId }: { accountId: string; userId: string },
  fetchingOperation: Operation,
  ticket: string,
): Promise<FoundBulk | undefined> {
  const number = callOfTransactionId(ticket)?.number ?? 0;
  const isOwn = and(
    eq(bulks.accountId, accountId),
    eq(bulks.number, number),
    eq(bulks.ticket, ticket),
    eq(bulks.userId, userId),
  );
  const [bulk] = await db.select().from(bulks).where(isOwn);
  if (!bulk) return undefined;
  const sets = await db
    .select()
    .from(callSets)
    .where(and(eq(callSets.accountId, accountId), eq(callSets.number, number)));
  const setIds = sets.map(({ setId }) => setId);
  const operation = operationOf(bulk.operation);
  if (bulk.processed < bulk.total || operation.service !== fetchingOperation.service) return { bulk, setIds };
  return { bulk, setIds, result: { operation, chunks: () => readAnswers(db, bulk) } };
}
