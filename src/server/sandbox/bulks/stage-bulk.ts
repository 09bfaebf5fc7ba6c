import { randomUUID } from 'node:crypto';
import { and, eq, lt, notExists } from 'drizzle-orm';
import { isSameBatchBulk } from '../../../domain/operations.ts';
import { after, HOUR } from '../../../domain/time.ts';
import type { Platform } from '../../platform/platform.ts';
import type { SoapRequest } from '../soap/request.ts';
import { bulkChunks, bulks } from '../tables.ts';
import { packChunk } from './chunks.ts';

/**
 * Stores a bulk's packs ahead of its acknowledgement, whose transaction then stays short.
 * Gives no id for a bulk of one batch that holds a serial twice.
 */
export async function stageBulk({ db, clock }: Platform, request: SoapRequest): Promise<string | undefined> {
  const bulkId = randomUUID();
  const serials = isSameBatchBulk(request.operation) ? new Set<string>() : undefined;
  let firstPosition = 0;
  for (const packs of request.packChunks?.() ?? []) {
    for (const { serialNumber } of packs) serials?.add(serialNumber);
    if (serials && serials.size < firstPosition + packs.length) return undefined;
    await db
      .insert(bulkChunks)
      .values({ bulkId, firstPosition, content: await packChunk({ packs }), storedAt: clock() });
    firstPosition += packs.length;
  }
  return bulkId;
}

/** Removes what was staged for bulks that were then refused. */
export async function sweepStagedBulks({ db, clock }: Platform): Promise<void> {
  const itsBulk = db.select().from(bulks).where(eq(bulks.id, bulkChunks.bulkId));
  await db.delete(bulkChunks).where(and(lt(bulkChunks.storedAt, after(clock(), -HOUR)), notExists(itsBulk)));
}
