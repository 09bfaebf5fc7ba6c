import { randomUUID } from 'node:crypto';
import { asc, eq } from 'drizzle-orm';
import { ApiError } from '../../../contract/errors.ts';
import { fileParts } from '../tables.ts';
import type { Db } from './database.ts';

/** Files are stored in parts, so that a backup can stream them. */
const PART_BYTES = 512 * 1024;

export async function storeFile(tx: Db, content: Buffer): Promise<string> {
  const fileId = randomUUID();
  for (let position = 0; position < content.length; position += PART_BYTES) {
    // A copy, or the whole buffer would be cloned for the database's thread with every part.
    await tx
      .insert(fileParts)
      .values({ fileId, position, content: Buffer.from(content.subarray(position, position + PART_BYTES)) });
  }
  return fileId;
}

export async function readFile(db: Db, fileId: string): Promise<Buffer> {
  const parts = await db.select().from(fileParts).where(eq(fileParts.fileId, fileId)).orderBy(asc(fileParts.position));
  // No stored file is empty, so this one was deleted or replaced after its id was read.
  if (parts.length === 0) throw new ApiError(404, 'File not found');
  return Buffer.concat(parts.map(({ content }) => content));
}

export async function deleteFile(tx: Db, fileId: string): Promise<void> {
  await tx.delete(fileParts).where(eq(fileParts.fileId, fileId));
}
