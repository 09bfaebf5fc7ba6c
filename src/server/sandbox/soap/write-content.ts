import type { LongResult, OutcomeContent } from '../messages/outcome.ts';
import { writeBulkResult, writeSinglePack } from './write-packs.ts';
import { writeProductList } from './write-products.ts';
import { writeCertificate, writeTerms } from './write-response.ts';

export function writeLongResult(result: LongResult): AsyncGenerator<string> {
  return 'products' in result ? writeProductList(result) : writeBulkResult(result);
}

export function writeShortContent(content: Exclude<OutcomeContent, { result: LongResult }>): string {
  switch (content.kind) {
    case 'pack':
      return writeSinglePack(content.sent, content.answer);
    case 'certificate':
      return writeCertificate(content.file);
    case 'terms':
      return writeTerms(content.terms, content.accepted);
  }
}
