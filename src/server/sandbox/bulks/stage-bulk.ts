import { randomUUID } from 'node:crypto';
import { and, eq, lt, notExists } from 'drizzle-orm';
import { after, HOUR } from '../../../domain/time.ts';
import type { Platform } from '../../platform/platform.ts';
import type { SentPack } from '../soap/request.ts';
import { bulkChunks, bulks } from '../tables.ts';
import { CHUNK_SIZE, packChunk } from './chunks.ts';

/** Stores a bulk's packs ahead of its acknowledgement, whose transaction then stays short. */
export async function stageBulk({ db, clock }: Platform, packs: SentPack[]): Promise<string> {
  const bulkId = randomUUID();
  for (let firstPosition = 0; firstPosition < packs.length; firstPosition += CHUNK_SIZE) {
    const content = await packChunk({ packs: packs.slice(firstPosition, firstPosition + CHUNK_SIZE) });
    await db.insert(bulkChunks).values({ bulkId, firstPosition, content, storedAt: clock() });
  }
  return bulkId;
}

/** Removes what was staged for bulks that were then refused. */
export async function sweepStagedBulks({ db, clock }: Platform): Promise<void> {
  const itsBulk = db.select().from(bulks).where(eq(bulks.id, bulkChunks.bulkId));
  await db.delete(bulkChunks).where(and(lt(bulkChunks.storedAt, after(clock(), -HOUR)), notExists(itsBulk)));
}
