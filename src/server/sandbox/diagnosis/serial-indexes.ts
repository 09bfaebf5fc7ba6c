// A set's serial numbers never change, so each instance keeps an index of them in memory once a call has needed it.
import { and, between, desc, eq, sql } from 'drizzle-orm';
import { LRUCache } from 'lru-cache';
import type { SentCode } from '../../../domain/diagnosis/sent-code.ts';
import { SerialIndex } from '../../../domain/diagnosis/serial-index.ts';
import { MINUTE } from '../../../domain/time.ts';
import { type Db, only } from '../../platform/database/database.ts';
import { batches, packSets, packs } from '../tables.ts';

interface SearchedSet {
  id: string;
  totalPacks: number;
}

/** These bound the time and the memory of one search, however many packs a supplier has. */
const MOST_SETS = 50;
const MOST_PACKS = 350_000;
/** Other calls wait while a page is read. */
const SERIALS_PER_QUERY = 2500;

/** A pack takes about 70 bytes. */
const indexes = new LRUCache<string, SerialIndex, { db: Db; set: SearchedSet }>({
  maxSize: 2 * MOST_PACKS,
  sizeCalculation: ({ capacity }) => capacity + 1,
  ttl: 15 * MINUTE,
  ttlAutopurge: true,
  updateAgeOnGet: true,
  ignoreFetchAbort: true,
  fetchMethod: (_key, _stale, { context }) => readIndex(context.db, context.set),
});

async function readIndex(db: Db, { id, totalPacks }: SearchedSet): Promise<SerialIndex> {
  const index = new SerialIndex(totalPacks);
  for (let first = 0; first < totalPacks; first += SERIALS_PER_QUERY) {
    const isOnPage = between(packs.position, first, Math.min(first + SERIALS_PER_QUERY, totalPacks) - 1);
    const { serials } = only(
      await db
        .select({ serials: sql<string | null>`string_agg(${packs.serialNumber}, ' ')` })
        .from(packs)
        .where(and(eq(packs.setId, id), isOnPage)),
    );
    for (const serial of serials?.split(' ') ?? []) index.add(serial);
  }
  return index;
}

export async function indexesOf(db: Db, sets: readonly SearchedSet[]): Promise<SerialIndex[]> {
  const found: SerialIndex[] = [];
  // A run grows when a test case gets new packs.
  for (const set of sets) found.push(await indexes.forceFetch(`${set.id} ${set.totalPacks}`, { context: { db, set } }));
  return found;
}

/** The sets whose batch or product was sent, and then the newest of the others. */
export async function setsToSearch(
  db: Db,
  accountId: string,
  sent: readonly SentCode[],
): Promise<[named: SearchedSet[], newest: SearchedSet[]]> {
  const values = sent.flatMap(({ batchId, productCode }) => [batchId ?? '', productCode ?? '']);
  // A NUL would fail the query.
  const anyValue = sql`any(${sql.param([...new Set(values)].filter((value) => /^[!-~]+$/.test(value)))}::text[])`;
  const isNamed = sql<boolean>`${packSets.id} in (select set_id from ${batches}
    where account_id = ${accountId} and (batch_id = ${anyValue} or product_code = ${anyValue}))`.as('is_named');
  const sets = await db
    .select({ id: packSets.id, totalPacks: packSets.totalPacks, isNamed })
    .from(packSets)
    .where(and(eq(packSets.accountId, accountId), eq(packSets.stage, 'READY')))
    .orderBy(desc(isNamed), desc(packSets.createdAt))
    .limit(MOST_SETS);
  let room = MOST_PACKS;
  const fitting = sets.filter(({ totalPacks }) => {
    if (totalPacks > room) return false;
    room -= totalPacks;
    return true;
  });
  return [fitting.filter((set) => set.isNamed), fitting.filter((set) => !set.isNamed)];
}
