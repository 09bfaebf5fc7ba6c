import { randomUUID } from 'node:crypto';
import { and, eq, type SQL } from 'drizzle-orm';
import type { z } from 'zod';
import type { documentRoutes } from '../../../contract/documents.ts';
import { ApiError, found, invalidInput } from '../../../contract/errors.ts';
import { tidyFileName } from '../../../contract/fields.ts';
import { type Db, only } from '../../platform/database/database.ts';
import { deleteFile, storeFile } from '../../platform/database/stored-files.ts';
import { detectFileType } from '../../platform/formats/detect-file-type.ts';
import type { StaffCaller } from '../../platform/http/endpoint.ts';
import { refuseIfChanged } from '../../platform/revision.ts';
import type { Transaction } from '../../platform/transact.ts';
import { contentChangedJob } from '../site/legal-texts.ts';
import { assertMayPublishIn, isEditableBy } from '../site/publishing.ts';
import { type Document, documentRevision } from './find-documents.ts';
import { isLegalDocument } from './legal-documents.ts';
import { documents } from './tables.ts';

export async function lockDocument(tx: Db, matches: SQL | undefined): Promise<Document | undefined> {
  return (await tx.select().from(documents).where(matches).for('update'))[0];
}

async function lockEditable(tx: Db, editor: StaffCaller, id: string): Promise<Document> {
  return found(
    await lockDocument(tx, and(eq(documents.id, id), isEditableBy(editor, documents.countries))),
    'Document',
  );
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
  editor: StaffCaller,
  { file, revision, countries: chosen, ...details }: z.output<typeof documentRoutes.replace.body>,
  id?: string,
): Promise<Document> {
  const { tx, now, audit, publish } = transaction;
  const before = id === undefined ? undefined : await lockEditable(tx, editor, id);
  if (before) refuseIfChanged(revision, documentRevision(before));
  if (before && file && isLegalDocument(before))
    throw invalidInput({ file: 'This file is made from the legal text. To change it, edit the text under Settings.' });
  const countries = chosen ?? before?.countries ?? [];
  await assertMayPublishIn(tx, editor, countries);
  if (before && isLegalDocument(before) && countries.length > 0)
    throw invalidInput({ countries: 'The legal texts apply in every country. Choose none.' });
  const stored =
    file &&
    (await replaceFile(
      transaction,
      before,
      tidyFileName(file.name) || 'document',
      Buffer.from(await file.arrayBuffer()),
    ));
  const values = {
    ...details,
    ...(file && { sections: [] }),
    countries,
    docDescription: details.docDescription ?? null,
    edited: true,
    updatedAt: now,
  };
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
  audit(editor.email, 'document.saved', saved.id, { title: saved.docTitle, newFile: Boolean(file) });
  publish('everyone', 'content');
  return saved;
}

export async function retireDocument(
  { tx, audit, publish }: Transaction,
  editor: StaffCaller,
  id: string,
  retired: boolean,
): Promise<void> {
  const { docTitle } = await lockEditable(tx, editor, id);
  await tx.update(documents).set({ retired }).where(eq(documents.id, id));
  audit(editor.email, retired ? 'document.retired' : 'document.restored', id, { title: docTitle });
  publish('everyone', 'content');
}

export async function deleteDocument(
  { tx, audit, enqueue, publish }: Transaction,
  editor: StaffCaller,
  id: string,
): Promise<void> {
  const document = await lockEditable(tx, editor, id);
  const isThis = eq(documents.id, id);
  const isUpload = document.shippedDigest === null;
  if (isUpload) {
    await tx.delete(documents).where(isThis);
    await deleteFile(tx, document.fileId);
  } else {
    if (!document.edited) throw new ApiError(409, 'A built-in document cannot be deleted. Retire it instead.');
    // The original is shown in every country.
    if (editor.role !== 'ADMIN') throw new ApiError(403, 'Only an administrator may reset a built-in document.');
    await tx.update(documents).set({ edited: false, shippedDigest: '' }).where(isThis);
    enqueue(contentChangedJob, null);
  }
  audit(editor.email, isUpload ? 'document.deleted' : 'document.reset', id, { title: document.docTitle });
  publish('everyone', 'content');
}
