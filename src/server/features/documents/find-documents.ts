import { extname } from 'node:path';
import { and, desc, eq, getTableColumns, or, type SQL } from 'drizzle-orm';
import type { Db } from '../../platform/database/database.ts';
import type { StaffCaller, SupplierCaller } from '../../platform/http/endpoint.ts';
import type { Platform } from '../../platform/platform.ts';
import { revisionOf } from '../../platform/revision.ts';
import { findCountry } from '../site/countries.ts';
import { isEditableBy, isShownIn } from '../site/publishing.ts';
import { isLegalDocument } from './legal-documents.ts';
import { documents } from './tables.ts';

const { sections: _sections, ...withoutText } = getTableColumns(documents);

export type Document = Omit<typeof documents.$inferSelect, 'sections'>;
export type DocumentItem = Document & {
  docFileType: string;
  docUri: string;
  followsLegalText: boolean;
  revision: string;
};

export function documentRevision(document: Document): string {
  const { docTitle, docDescription, docType, docCategory, relatedRelease, countries, fileId } = document;
  return revisionOf([docTitle, docDescription, docType, docCategory, relatedRelease, countries, fileId]);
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
    .select(withoutText)
    .from(documents)
    .where(matches)
    .orderBy(desc(documents.sortingPriority), desc(documents.number));
  return rows.map((row) => toItem(row, config.publicUrl));
}

export async function isVisibleTo(db: Db, { country }: SupplierCaller): Promise<SQL | undefined> {
  const { nams } = await findCountry(db, country);
  return and(
    eq(documents.retired, false),
    isShownIn(documents.countries, [country]),
    nams ? undefined : eq(documents.docCategory, 'NMVS'),
  );
}

/** What a member of staff may edit, and what the suppliers of its countries see. */
export function isSeenBy(member: StaffCaller): SQL | undefined {
  return or(
    isEditableBy(member, documents.countries),
    and(eq(documents.retired, false), isShownIn(documents.countries, member.countries)),
  );
}
