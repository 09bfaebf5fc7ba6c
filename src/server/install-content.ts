import { installArticles, shippedArticles } from './features/articles/install-articles.ts';
import { installDocuments } from './features/documents/install-documents.ts';
import { shippedDocuments } from './features/documents/shipped-documents.ts';
import type { Platform } from './platform/platform.ts';

/** Runs at each start, and again when a legal text changes or a built-in document is reset. */
export function installContent(platform: Platform): Promise<void> {
  return platform.exclusively('content', async () => {
    await platform.transact((transaction) => installArticles(transaction, shippedArticles()));
    await installDocuments(platform, await shippedDocuments(platform));
  });
}
