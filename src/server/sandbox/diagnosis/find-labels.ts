import { and, eq, sql } from 'drizzle-orm';
import { type SentCode, shapesToSearch } from '../../../domain/diagnosis/explain-pack.ts';
import type { PackCode } from '../../../domain/gs1.ts';
import { type Label, labelOf } from '../../../domain/label.ts';
import type { Db } from '../../platform/database/database.ts';
import { findPacks } from '../packs/find-packs.ts';
import { batches, packs } from '../tables.ts';

type Candidate = PackCode & { setId: string };
export type FoundLabel = Label & { setId: string };

/** A shape that more packs share cannot identify a pack. This also limits the work for one value. */
const MOST_PER_SHAPE = 24;
const SHAPES_PER_QUERY = 2000;

const { productCode, batchId, expiryDate, serialNumber, setId } = packs;
const LABEL = { productCode, batchId, expiryDate, serialNumber, setId };

async function findBySerial(db: Db, accountId: string, sent: readonly SentCode[]): Promise<Map<string, Candidate>> {
  // Only printable ASCII was ever issued, and a NUL would fail the query.
  const serials = sent.map(({ serialNumber }) => serialNumber ?? '').filter((serial) => /^[!-~]{1,20}$/.test(serial));
  const rows = await findPacks(db, accountId, serials);
  return new Map(rows.map((label) => [label.serialNumber, label]));
}

/** The keys of the result are the ranges as text: "first,last". */
async function findByShape(db: Db, accountId: string, ranges: string[]): Promise<Map<string, Candidate[]>> {
  const found = new Map<string, Candidate[]>();
  for (let start = 0; start < ranges.length; start += SHAPES_PER_QUERY) {
    const wanted = sql`unnest(${sql.param(ranges.slice(start, start + SHAPES_PER_QUERY))}::text[]) as wanted (shapes)`;
    const inRange = sql`${packs.shape} between split_part(shapes, ',', 1)::bigint and split_part(shapes, ',', 2)::bigint`;
    const alike = db
      .select(LABEL)
      .from(packs)
      .where(and(eq(packs.accountId, accountId), inRange))
      .orderBy(packs.shape)
      .limit(MOST_PER_SHAPE + 1)
      .as('alike');
    const rows = await db
      .select({
        range: sql<string>`shapes`,
        productCode: alike.productCode,
        batchId: alike.batchId,
        expiryDate: alike.expiryDate,
        serialNumber: alike.serialNumber,
        setId: alike.setId,
      })
      .from(wanted)
      .crossJoinLateral(alike);
    for (const { range, ...label } of rows) found.set(range, [...(found.get(range) ?? []), label]);
  }
  return found;
}

async function findCandidates(db: Db, accountId: string, sent: readonly SentCode[]): Promise<Candidate[][]> {
  const bySerial = await findBySerial(db, accountId, sent);
  const exact = sent.map((code) => bySerial.get(code.serialNumber ?? ''));
  const ranges = sent.map((code, index) => (exact[index] ? [] : shapesToSearch(code).map(String)));
  const byShape = await findByShape(db, accountId, [...new Set(ranges.flat())]);
  return exact.map((label, index) => {
    if (label) return [label];
    const alike = (ranges[index] ?? []).map((range) => byShape.get(range) ?? []);
    const labels = alike.filter(({ length }) => length <= MOST_PER_SHAPE).flat();
    return [...new Map(labels.map((each) => [each.serialNumber, each])).values()].slice(0, 2 * MOST_PER_SHAPE);
  });
}

/** For each code sent, the labels that it may have come from: the label with its serial number, or else similar labels. */
export async function findLabels(db: Db, accountId: string, sent: readonly SentCode[]): Promise<FoundLabel[][]> {
  if (sent.length === 0) return [];
  const candidates = await findCandidates(db, accountId, sent);
  const codes = [...new Set(candidates.flat().map((candidate) => candidate.productCode))];
  const products = await db
    .selectDistinct({ productCode: batches.productCode, scheme: batches.scheme, nhrn: batches.nhrn })
    .from(batches)
    .where(and(eq(batches.accountId, accountId), sql`${batches.productCode} = any(${sql.param(codes)}::text[])`));
  return candidates.map((alike) => alike.map((each) => ({ ...labelOf(each, products), setId: each.setId })));
}
