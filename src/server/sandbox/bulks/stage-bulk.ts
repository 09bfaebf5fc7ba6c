import { randomUUID } from 'node:crypto';
import { and, eq, lt, notExists } from 'drizzle-orm';
import { isSameBatchBulk } from '../../../domain/operations.ts';
import { after, HOUR } from '../../../domain/time.ts';
import type { Platform } from '../../platform/platform.ts';
import type { UserCommand } from '../messages/command.ts';
import { bulkChunks, bulks } from '../tables.ts';
import { compressChunk } from './chunks.ts';

/**
 * Stores a bulk's packs before the bulk is acknowledged, so that the acknowledging transaction stays short.
 * Gives undefined for a same-batch bulk that holds a serial number twice.
 */
export async function stageBulk(
  { db, clock }: Platform,
  command: UserCommand & { kind: 'bulk' },
): Promise<string | undefined> {
  const bulkId = randomUUID();
  const serials = isSameBatchBulk(command.operation) ? new Set<string>() : undefined;
  let firstPosition = 0;
  for (const packs of command.chunks()) {
    for (const { serialNumber } of packs) serials?.add(serialNumber);
    if (serials && serials.size < firstPosition + packs.length) return undefined;
    await db
      .insert(bulkChunks)
      .values({ bulkId, firstPosition, content: await compressChunk({ packs }), storedAt: clock() });
    firstPosition += packs.length;
  }
  return bulkId;
}

/** Removes what was staged for bulks that were then refused. */
export async function sweepStagedBulks({ db, clock }: Platform): Promise<void> {
  const itsBulk = db.select().from(bulks).where(eq(bulks.id, bulkChunks.bulkId));
  await db.delete(bulkChunks).where(and(lt(bulkChunks.storedAt, after(clock(), -HOUR)), notExists(itsBulk)));
}
