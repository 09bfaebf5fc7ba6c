import { randomUUID } from 'node:crypto';
import { eq } from 'drizzle-orm';
import { sha256 } from '../../platform/crypto/secrets.ts';
import type { Db } from '../../platform/database/database.ts';
import { readFile } from '../../platform/database/stored-files.ts';
import type { Platform } from '../../platform/platform.ts';
import { lockDocument, replaceFile } from './edit-documents.ts';
import type { Document } from './find-documents.ts';
import { isLegalDocument, withCurrentVersion } from './legal-documents.ts';
import type { ShippedDocument } from './shipped-documents.ts';
import { documents } from './tables.ts';

const belongsToStaff = (document: Document | undefined): boolean =>
  document?.edited === true && !isLegalDocument(document);

/** In data of release 0.1.0, a legal document may hold a file that staff uploaded. Our own PDFs name their producer. */
async function holdsUpload(db: Db, document: Document | undefined, ownFileName: string): Promise<boolean> {
  if (!document?.edited) return false;
  return document.fileName !== ownFileName || !(await readFile(db, document.fileId)).includes('(PDFKit)');
}

async function keepAsRetired(tx: Db, { id, number, ...document }: Document): Promise<void> {
  const docTitle = `${document.docTitle.slice(0, 180)} (uploaded file)`;
  await tx
    .insert(documents)
    .values({ ...document, docTitle, guid: randomUUID(), shippedDigest: null, sections: [], retired: true });
}

/** Renders the documents that are new or have changed. It skips those that staff have edited, but no legal document. */
export async function installDocuments({ db, transact }: Platform, shipped: ShippedDocument[]): Promise<void> {
  const stored = await db.select().from(documents);
  // The order is reversed, because lists show the newest document first.
  for (const { source, render, fileName, ...details } of shipped.toReversed()) {
    const shippedDigest = sha256(JSON.stringify(details) + sha256(source));
    const known = stored.find(({ guid }) => guid === details.guid);
    if (belongsToStaff(known)) continue;
    const isUpload = await holdsUpload(db, known, fileName);
    if (known?.shippedDigest === shippedDigest && !isUpload) continue;
    const content = await render();
    await transact(async (transaction) => {
      const { tx, now, publish } = transaction;
      const before = await lockDocument(tx, eq(documents.guid, details.guid));
      if (belongsToStaff(before)) return;
      if (before && isUpload) await keepAsRetired(tx, before);
      const file = await replaceFile(transaction, isUpload ? undefined : before, fileName, content);
      const rendered = { ...file, sections: details.sections, shippedDigest, updatedAt: now };
      const values = { ...details, ...rendered, countries: [], sortingPriority: 2, edited: false };
      const set = before?.edited
        ? { ...rendered, docDescription: withCurrentVersion(before.docDescription, details.docDescription ?? '') }
        : values;
      await tx.insert(documents).values(values).onConflictDoUpdate({ target: documents.guid, set });
      publish('everyone', 'content');
    });
  }
}
