import { extname } from 'node:path';
import { desc, type SQL } from 'drizzle-orm';
import type { Platform } from '../../platform/platform.ts';
import { documents } from './tables.ts';

export type Document = typeof documents.$inferSelect;
export type DocumentItem = Document & { docFileType: string; docUri: string };

export function toItem(document: Document, publicUrl: string): DocumentItem {
  return {
    ...document,
    docFileType: extname(document.fileName).slice(1).toLowerCase(),
    docUri: `${publicUrl}/api/sws-docs/files/${document.id}`,
  };
}

export async function listDocuments({ db, config }: Platform, matches: SQL | undefined): Promise<DocumentItem[]> {
  const rows = await db
    .select()
    .from(documents)
    .where(matches)
    .orderBy(desc(documents.sortingPriority), desc(documents.number));
  return rows.map((row) => toItem(row, config.publicUrl));
}
