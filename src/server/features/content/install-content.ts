import type { Platform } from '../../platform/platform.ts';
import { installDocuments } from './documents.ts';
import { installArticles, shippedArticles } from './install-articles.ts';
import { shippedDocuments } from './shipped-documents.ts';

/** Runs at each start, and again when a legal text changes. */
export function installContent(platform: Platform): Promise<void> {
  return platform.exclusively('content', async () => {
    await platform.transact((transaction) => installArticles(transaction, shippedArticles()));
    await installDocuments(platform, await shippedDocuments(platform));
  });
}
