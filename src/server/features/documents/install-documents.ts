import { eq } from 'drizzle-orm';
import { sha256 } from '../../platform/crypto/secrets.ts';
import type { Platform } from '../../platform/platform.ts';
import { lockDocument, replaceFile } from './edit-documents.ts';
import type { ShippedDocument } from './shipped-documents.ts';
import { documents } from './tables.ts';

/** Renders the documents that are new or have changed. It skips documents that staff have edited. */
export async function installDocuments({ db, transact }: Platform, shipped: ShippedDocument[]): Promise<void> {
  const stored = await db.select().from(documents);
  // The order is reversed, because lists show the newest document first.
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
