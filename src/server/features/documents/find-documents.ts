import { extname } from 'node:path';
import { desc, type SQL } from 'drizzle-orm';
import type { Platform } from '../../platform/platform.ts';
import { revisionOf } from '../../platform/revision.ts';
import { isLegalDocument } from './legal-documents.ts';
import { documents } from './tables.ts';

export type Document = typeof documents.$inferSelect;
export type DocumentItem = Document & {
  docFileType: string;
  docUri: string;
  followsLegalText: boolean;
  revision: string;
};

export function documentRevision(document: Document): string {
  const { docTitle, docDescription, docType, docCategory, relatedRelease, fileId } = document;
  return revisionOf([docTitle, docDescription, docType, docCategory, relatedRelease, fileId]);
}

export function toItem(document: Document, publicUrl: string): DocumentItem {
  return {
    ...document,
    docFileType: extname(document.fileName).slice(1).toLowerCase(),
    docUri: `${publicUrl}/api/sws-docs/files/${document.id}`,
    followsLegalText: isLegalDocument(document),
    revision: documentRevision(document),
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
