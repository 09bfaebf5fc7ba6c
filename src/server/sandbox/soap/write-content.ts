import type { LongResult, OutcomeContent } from '../messages/outcome.ts';
import { writeBulkResult, writeSinglePack } from './write-packs.ts';
import { writeTerms } from './write-response.ts';

export function writeLongResult(result: LongResult): AsyncGenerator<string> {
  return writeBulkResult(result);
}

export function writeShortContent(content: Exclude<OutcomeContent, { result: LongResult }>): string {
  switch (content.kind) {
    case 'pack':
      return writeSinglePack(content.sent, content.answer);
    case 'terms':
      return writeTerms(content.terms, content.accepted);
  }
}
