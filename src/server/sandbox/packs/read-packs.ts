import { and, asc, between, eq } from 'drizzle-orm';
import { ApiError } from '../../../contract/errors.ts';
import { offsetOf, type Page, type PageRequest, toPage } from '../../../contract/paging.ts';
import type { ListedPack, PackInSet, PackLabel } from '../../../contract/test-packs.ts';
import { type PackStatus, statusOf } from '../../../domain/decide.ts';
import { labelOf } from '../../../domain/label.ts';
import { HIDDEN } from '../../../domain/return-codes.ts';
import type { Scenario } from '../../../domain/scenarios.ts';
import type { Db } from '../../platform/database/database.ts';
import { batches, packSets, packs } from '../tables.ts';
import type { StoredBatch } from './find-packs.ts';
import { toStoredPack } from './loaded-packs.ts';
import type { PackSet } from './pack-sets.ts';

/** Other calls wait while a page is read and written. */
const LABELS_PER_QUERY = 250;

export function batchesOfSet(db: Db, set: PackSet): Promise<StoredBatch[]> {
  return db
    .select()
    .from(batches)
    .where(and(eq(batches.accountId, set.accountId), eq(batches.setId, set.id)));
}

/** A file that is read in pages must not end early without an error. */
export function setWasDeleted(): ApiError {
  return new ApiError(409, 'The set was deleted while it was being downloaded.');
}

/** A set's labels in the order issued, a page at a time. The packs of its checks are left out. */
export async function* labelPages(db: Db, set: PackSet, count = set.totalPacks): AsyncGenerator<PackLabel[]> {
  const { scenario, productCode, batchId, expiryDate, serialNumber, check } = packs;
  const setBatches = await batchesOfSet(db, set);
  if (setBatches.length === 0) throw setWasDeleted();
  for (let first = 0; first < count; first += LABELS_PER_QUERY) {
    const rows = await db
      .select({ scenario, productCode, batchId, expiryDate, serialNumber, check })
      .from(packs)
      .where(
        and(eq(packs.setId, set.id), between(packs.position, first, Math.min(first + LABELS_PER_QUERY, count) - 1)),
      )
      .orderBy(asc(packs.position));
    if (rows.length < Math.min(LABELS_PER_QUERY, count - first)) throw setWasDeleted();
    yield rows.filter((row) => !row.check).map((row) => ({ scenario: row.scenario, ...labelOf(row, setBatches) }));
  }
}

function toListedPack(row: typeof packs.$inferSelect, setBatches: StoredBatch[], now: Date): ListedPack {
  const held = toStoredPack(row, setBatches);
  const status: PackStatus = held ? statusOf(held, now) : { state: 'UNKNOWN' };
  return { scenario: row.scenario, ...labelOf(row, setBatches), ...status };
}

/** Only for a standard set, which has no secret packs. */
export async function listPacks(
  db: Db,
  set: PackSet,
  query: PageRequest & { scenario?: Scenario | undefined; serial?: string | undefined },
  now: Date,
): Promise<Page<ListedPack>> {
  const { scenario, serial } = query;
  const isFiltered = Boolean(scenario || serial);
  const matches = and(
    eq(packs.setId, set.id),
    scenario && eq(packs.scenario, scenario),
    serial ? and(eq(packs.accountId, set.accountId), eq(packs.serialNumber, serial)) : undefined,
  );
  const rows = await db
    .select()
    .from(packs)
    .where(matches)
    .orderBy(asc(packs.position))
    .limit(query.limit)
    .offset(offsetOf(query));
  const setBatches = await batchesOfSet(db, set);
  const docs = rows.map((row) => toListedPack(row, setBatches, now));
  return toPage(docs, isFiltered ? await db.$count(packs, matches) : set.totalPacks, query);
}

export async function findPack(db: Db, accountId: string, serial: string, now: Date): Promise<PackInSet | null> {
  const [row] = await db
    .select({ set: packSets, pack: packs })
    .from(packs)
    .innerJoin(packSets, and(eq(packSets.id, packs.setId), eq(packSets.stage, 'READY')))
    .where(and(eq(packs.accountId, accountId), eq(packs.serialNumber, serial)));
  if (!row) return null;
  const { set, pack } = row;
  const setBatches = await batchesOfSet(db, set);
  const place = { setId: set.id, setName: set.name, isOfRun: set.kind !== 'STANDARD', check: pack.check ?? undefined };
  if (pack.secret) return { scenario: HIDDEN, ...labelOf(pack, setBatches), state: HIDDEN, ...place };
  return { ...toListedPack(pack, setBatches, now), ...place };
}
