import { foldText } from '../../domain/fold-text.ts';

/** Whether the texts contain every word of the search, in any order. */
export function matchesSearch(search: string, ...texts: (string | undefined)[]): boolean {
  const text = foldText(texts.join(' '));
  return foldText(search)
    .split(/\s+/)
    .every((word) => text.includes(word));
}
