import { randomUUID } from 'node:crypto';
import { eq, type SQL } from 'drizzle-orm';
import type { DocumentDetails } from '../../../contract/documents.ts';
import { found, invalidInput } from '../../../contract/errors.ts';
import { tidyFileName } from '../../../contract/fields.ts';
import { type Db, only } from '../../platform/database/database.ts';
import { deleteFile, storeFile } from '../../platform/database/stored-files.ts';
import { detectFileType } from '../../platform/formats/detect-file-type.ts';
import { refuseIfChanged } from '../../platform/revision.ts';
import type { Transaction } from '../../platform/transact.ts';
import { type Document, documentRevision } from './find-documents.ts';
import { isLegalDocument } from './legal-documents.ts';
import { documents } from './tables.ts';

export async function lockDocument(tx: Db, matches: SQL): Promise<Document | undefined> {
  return (await tx.select().from(documents).where(matches).for('update'))[0];
}

type StoredFile = Pick<Document, 'fileId' | 'fileName' | 'mediaType' | 'docSize' | 'docPublishedAt'>;

export async function replaceFile(
  { tx, now }: Transaction,
  before: Document | undefined,
  fileName: string,
  content: Buffer,
): Promise<StoredFile> {
  if (before) await deleteFile(tx, before.fileId);
  const mediaType = (await detectFileType(content))?.mime ?? 'application/octet-stream';
  return { fileId: await storeFile(tx, content), fileName, mediaType, docSize: content.length, docPublishedAt: now };
}

export async function saveDocument(
  transaction: Transaction,
  actor: string,
  { file, revision, ...details }: DocumentDetails & { file?: File | undefined; revision?: string | undefined },
  id?: string,
): Promise<Document> {
  const { tx, now, audit, publish } = transaction;
  const before = id === undefined ? undefined : found(await lockDocument(tx, eq(documents.id, id)), 'Document');
  if (before) refuseIfChanged(revision, documentRevision(before));
  if (before && file && isLegalDocument(before))
    throw invalidInput({ file: 'This file is made from the legal text. To change it, edit the text under Settings.' });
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
