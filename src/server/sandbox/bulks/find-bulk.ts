import { and, eq } from 'drizzle-orm';
import { type Operation, operationOf } from '../../../domain/operations.ts';
import type { Db } from '../../platform/database/database.ts';
import type { Reservation } from '../capacity.ts';
import { CHUNK_SIZE, LIMITS } from '../limits.ts';
import { type Answer, writeMixedItem, writePack, writeProduct, writeReturnCode } from '../soap/write-response.ts';
import { bulks, callSets } from '../tables.ts';
import { callOfTransactionId, itemTransactionId } from '../transaction-id.ts';
import { readChunk } from './chunks.ts';

type Bulk = typeof bulks.$inferSelect;

/** Larger strings would be freed only by a full garbage collection. */
const ITEMS_PER_PIECE = 100;

export interface BulkResult {
  bulk: Bulk;
  setIds: string[];
  /** Once the bulk is finished: as much XML as the log keeps, and the rest, which is streamed after the commit. */
  xml?: { start: string; rest?: AsyncGenerator<string> };
}

async function* writeResult(db: Db, bulk: Bulk): AsyncGenerator<string> {
  const isMixed = operationOf(bulk.operation).form === 'mixedBulk';
  for (let first = 0; first < bulk.total; first += CHUNK_SIZE) {
    const { packs, answers = [], decidedAt = '' } = await readChunk(db, bulk.id, first);
    const items = packs.map((sent, index) => {
      const answer = answers[index] as Answer;
      const nmvsTrxId = itemTransactionId(bulk.ticket, first + index);
      return isMixed
        ? writeMixedItem(sent, answer, { nmvsTrxId, timestamp: decidedAt })
        : writePack(sent, answer, writeReturnCode(answer, nmvsTrxId));
    });
    if (first === 0 && packs[0]) items.unshift(isMixed ? '<ns1:TrxList>' : `${writeProduct(packs[0], {})}<ns1:Packs>`);
    if (first + CHUNK_SIZE >= bulk.total) items.push(isMixed ? '</ns1:TrxList>' : '</ns1:Packs>');
    for (let from = 0; from < items.length; from += ITEMS_PER_PIECE)
      yield items.slice(from, from + ITEMS_PER_PIECE).join('');
  }
}

/** A finished bulk never changes, so its result can be read without the account's lock. */
export async function findBulkResult(
  db: Db,
  { accountId, userId }: { accountId: string; userId: string },
  asking: Operation,
  ticket: string,
  room: Reservation,
): Promise<BulkResult | undefined> {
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
  if (bulk.processed < bulk.total || operationOf(bulk.operation).service !== asking.service) return { bulk, setIds };
  if (bulk.total > LIMITS.ordinaryPacks) room.hold('results', 1);
  const rest = writeResult(db, bulk);
  let start = '';
  while (start.length <= LIMITS.loggedBodyBytes) {
    const piece = await rest.next();
    if (piece.done) return { bulk, setIds, xml: { start } };
    start += piece.value;
  }
  return { bulk, setIds, xml: { start, rest } };
}
