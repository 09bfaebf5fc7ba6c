import { randomUUID } from 'node:crypto';
import { extname } from 'node:path';
import { desc, eq, type SQL } from 'drizzle-orm';
import type { DocumentDetails } from '../../../contract/documents.ts';
import { found } from '../../../contract/errors.ts';
import { tidyFileName } from '../../../contract/fields.ts';
import { sha256 } from '../../platform/crypto/secrets.ts';
import { type Db, only } from '../../platform/database/database.ts';
import { deleteFile, storeFile } from '../../platform/database/stored-files.ts';
import { detectFileType } from '../../platform/formats/detect-file-type.ts';
import type { Platform } from '../../platform/platform.ts';
import type { Transaction } from '../../platform/transact.ts';
import { documents } from '../articles/tables.ts';
import type { ShippedDocument } from './shipped-documents.ts';

type Document = typeof documents.$inferSelect;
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

async function lockDocument(tx: Db, matches: SQL): Promise<Document | undefined> {
  return (await tx.select().from(documents).where(matches).for('update'))[0];
}

type StoredFile = Pick<Document, 'fileId' | 'fileName' | 'mediaType' | 'docSize' | 'docPublishedAt'>;

async function replaceFile(
  { tx, now }: Transaction,
  before: Document | undefined,
  fileName: string,
  content: Buffer,
): Promise<StoredFile> {
  if (before) await deleteFile(tx, before.fileId);
  const mediaType = (await detectFileType(content))?.mime ?? 'application/octet-stream';
  return { fileId: await storeFile(tx, content), fileName, mediaType, docSize: content.length, docPublishedAt: now };
}

/** Makes the files that are new or have changed, but touches no document that staff have edited. */
export async function installDocuments({ db, transact }: Platform, shipped: ShippedDocument[]): Promise<void> {
  const stored = await db.select().from(documents);
  // Last to first, since lists show the newest on top.
  for (const { source, render, fileName, ...details } of shipped.toReversed()) {
    const shippedDigest = sha256(JSON.stringify(details) + sha256(source));
    const known = stored.find(({ guid }) => guid === details.guid);
    if (known?.edited || known?.shippedDigest === shippedDigest) continue;
    const content = await render();
    await transact(async (transaction) => {
      const { tx, now, publish } = transaction;
      const before = await lockDocument(tx, eq(documents.guid, details.guid));
      if (before?.edited) return;
      const values = {
        ...details,
        ...(await replaceFile(transaction, before, fileName, content)),
        shippedDigest,
        sortingPriority: 2,
        edited: false,
        updatedAt: now,
      };
      await tx.insert(documents).values(values).onConflictDoUpdate({ target: documents.guid, set: values });
      publish('everyone', 'content');
    });
  }
}

export async function saveDocument(
  transaction: Transaction,
  actor: string,
  { file, ...details }: DocumentDetails & { file?: File | undefined },
  id?: string,
): Promise<Document> {
  const { tx, now, audit, publish } = transaction;
  const before = id === undefined ? undefined : found(await lockDocument(tx, eq(documents.id, id)), 'Document');
  const stored =
    file &&
    (await replaceFile(
      transaction,
      before,
      tidyFileName(file.name) || 'document',
      Buffer.from(await file.arrayBuffer()),
    ));
  const values = { ...details, docDescription: details.docDescription ?? null, edited: true, updatedAt: now };
  const saved = only(
    before
      ? await tx
          .update(documents)
          .set({ ...values, ...stored })
          .where(eq(documents.id, before.id))
          .returning()
      : await tx
          .insert(documents)
          .values({ ...values, ...found(stored, 'File'), guid: randomUUID(), sortingPriority: 2 })
          .returning(),
  );
  audit(actor, 'document.saved', saved.id, { title: saved.docTitle, newFile: Boolean(file) });
  publish('everyone', 'content');
  return saved;
}

export async function retireDocument(
  { tx, audit, publish }: Transaction,
  actor: string,
  id: string,
  retired: boolean,
): Promise<void> {
  const [document] = await tx.update(documents).set({ retired }).where(eq(documents.id, id)).returning();
  audit(actor, retired ? 'document.retired' : 'document.restored', id, { title: found(document, 'Document').docTitle });
  publish('everyone', 'content');
}
