import { and, desc, eq, inArray } from 'drizzle-orm';
import type { Db } from '../../platform/database/database.ts';
import type { LoadedPacks } from '../packs/loaded-packs.ts';
import { packSets } from '../tables.ts';
import type { PreparedCall } from './prepare-call.ts';

function setsByContent(packs: LoadedPacks, { logged: { summary }, foundBulk }: PreparedCall): string[] {
  const bySerial = foundBulk?.setIds ?? packs.setsBySerial(summary.packs);
  return bySerial.length > 0 ? bySerial : packs.setsByBatchOrProduct(summary.packs);
}

/** The sets of each call: found by its packs or ticket, else by batch or product, else by the name of its software. */
export async function findSets(
  tx: Db,
  accountId: string,
  packs: LoadedPacks,
  calls: PreparedCall[],
): Promise<string[][]> {
  const byContent = calls.map((call) => setsByContent(packs, call));
  const softwareNames = calls.map(({ logged }) => logged.summary.softwareName);
  const wanted = softwareNames.flatMap((name, index) => (byContent[index]?.length ? [] : (name ?? [])));
  if (wanted.length === 0) return byContent;
  const named = await tx
    .select({ id: packSets.id, name: packSets.name, kind: packSets.kind })
    .from(packSets)
    .where(
      and(eq(packSets.accountId, accountId), eq(packSets.stage, 'READY'), inArray(packSets.name, [...new Set(wanted)])),
    )
    .orderBy(desc(packSets.createdAt));
  return byContent.map((ids, index) => {
    const newest = named.find(
      ({ name, kind }) => name === softwareNames[index] && (kind === 'STANDARD' || !calls[index]?.sentByPortal),
    );
    return ids.length === 0 && newest ? [newest.id] : ids;
  });
}
