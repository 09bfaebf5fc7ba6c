import { and, eq, sql } from 'drizzle-orm';
import { findSerials } from '../../../domain/diagnosis/find-serials.ts';
import type { SentCode } from '../../../domain/diagnosis/sent-code.ts';
import { type Label, labelOf } from '../../../domain/label.ts';
import type { Db } from '../../platform/database/database.ts';
import type { Platform } from '../../platform/platform.ts';
import { type FoundPack, findPacks } from '../packs/find-packs.ts';
import { batches } from '../tables.ts';
import { indexesOf, setsToSearch } from './serial-indexes.ts';
import { forEachWithPauses } from './with-pauses.ts';

export type FoundLabel = Label & { setId: string };
type Context = Pick<Platform, 'db' | 'log'>;

async function findBySerial(db: Db, accountId: string, serials: string[]): Promise<Map<string, FoundPack>> {
  // Only printable ASCII was ever issued, and a NUL would fail the query.
  const possible = serials.filter((serial) => /^[!-~]{1,20}$/.test(serial));
  const rows = possible.length > 0 ? await findPacks(db, accountId, possible) : [];
  return new Map(rows.map((pack) => [pack.serialNumber, pack]));
}

async function findSimilar(context: Context, accountId: string, sent: SentCode[]): Promise<Map<SentCode, string[]>> {
  const similar = new Map<SentCode, string[]>();
  for (const sets of sent.length > 0 ? await setsToSearch(context.db, accountId, sent) : []) {
    const open = sent.filter((code) => !similar.get(code)?.length);
    if (open.length === 0 || sets.length === 0) continue;
    const indexes = await indexesOf(context.db, sets);
    await forEachWithPauses(context, open, (code) => similar.set(code, findSerials(code, indexes)));
  }
  return similar;
}

async function findCandidates(context: Context, accountId: string, sent: readonly SentCode[]): Promise<FoundPack[][]> {
  const serialOf = ({ serialNumber }: SentCode): string => serialNumber ?? '';
  const exact = await findBySerial(context.db, accountId, sent.map(serialOf));
  const unknown = sent.filter((code) => !exact.has(serialOf(code)));
  const similar = await findSimilar(context, accountId, unknown);
  const packs = new Map([...exact, ...(await findBySerial(context.db, accountId, [...similar.values()].flat()))]);
  return sent.map((code) => (similar.get(code) ?? [serialOf(code)]).flatMap((serial) => packs.get(serial) ?? []));
}

/** For each code sent, the labels that it may have come from: the label with its serial number, or else similar labels. */
export async function findLabels(
  context: Context,
  accountId: string,
  sent: readonly SentCode[],
): Promise<FoundLabel[][]> {
  if (sent.length === 0) return [];
  const candidates = await findCandidates(context, accountId, sent);
  const codes = [...new Set(candidates.flat().map((candidate) => candidate.productCode))];
  const products = await context.db
    .selectDistinct({ productCode: batches.productCode, scheme: batches.scheme, nhrn: batches.nhrn })
    .from(batches)
    .where(and(eq(batches.accountId, accountId), sql`${batches.productCode} = any(${sql.param(codes)}::text[])`));
  return candidates.map((alike) => alike.map((each) => ({ ...labelOf(each, products), setId: each.setId })));
}
