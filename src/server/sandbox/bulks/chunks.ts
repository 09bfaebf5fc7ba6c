import { promisify } from 'node:util';
import { gunzip, gzip } from 'node:zlib';
import { and, eq, type SQL } from 'drizzle-orm';
import { type Db, only } from '../../platform/database/database.ts';
import type { SentPack } from '../messages/command.ts';
import type { PackAnswer } from '../messages/outcome.ts';
import { bulkChunks } from '../tables.ts';

export interface Chunk {
  packs: SentPack[];
  answers?: PackAnswer[];
  decidedAt?: string;
}

export function isChunk(bulkId: string, firstPosition: number): SQL | undefined {
  return and(eq(bulkChunks.bulkId, bulkId), eq(bulkChunks.firstPosition, firstPosition));
}

export function compressChunk(chunk: Chunk): Promise<Buffer> {
  return promisify(gzip)(JSON.stringify(chunk), { level: 1 });
}

export async function readChunk(db: Db, bulkId: string, firstPosition: number): Promise<Chunk> {
  const { content } = only(await db.select().from(bulkChunks).where(isChunk(bulkId, firstPosition)));
  return JSON.parse((await promisify(gunzip)(content)).toString());
}
