// Finds words in help texts. Each text is divided at its headings, and a result names its best section.
import { foldText } from './fold-text.ts';
import { type BlockNode, type InlineNode, unknownKind } from './markdown/nodes.ts';

/** Plain text. The first section of a text may have no heading. */
export interface Section {
  heading: string;
  text: string;
}

export interface Match {
  score: number;
  section: string;
  excerpt: string;
}

const MAX_WORDS = 12;
const WORDS_BEFORE = 8;
const EXCERPT_WORDS = 32;
const EXCERPT_LENGTH = 300;
const FILLERS = new Set(
  'a an and are can do does for how i in is it my of on or our should the to we what when where which why'.split(' '),
);

const plain = (content: InlineNode[]): string =>
  content.map((node) => (node.kind === 'text' ? node.text : plain(node.words))).join('');

function textOf(block: BlockNode): string {
  switch (block.kind) {
    case 'paragraph':
    case 'heading':
      return plain(block.content);
    case 'quote':
      return block.blocks.map(textOf).join(' ');
    case 'list':
      return block.items.flat().map(textOf).join(' ');
    case 'table':
      return [block.header, ...block.rows]
        .map((row) => row.map(({ content }) => plain(content)).join(' · '))
        .join(' – ');
    case 'code':
      return block.text;
    case 'rule':
      return '';
    default:
      return unknownKind(block);
  }
}

export function sectionsOf(blocks: BlockNode[]): Section[] {
  const sections = [{ heading: '', texts: [] as string[] }];
  for (const block of blocks)
    if (block.kind === 'heading') sections.push({ heading: textOf(block), texts: [] });
    else sections.at(-1)?.texts.push(textOf(block));
  return sections.map(({ heading, texts }) => ({ heading, text: texts.join(' ') }));
}

const wordsOf = (folded: string): string[] => folded.match(/[\p{L}\p{N}]+/gu) ?? [];
const withoutFillers = (words: string[]): string[] => words.filter((word) => !FILLERS.has(word));

/** "Batches" must find "batch", and "scanning" must find "scan". */
const stemOf = (word: string): string =>
  word.replace(/(?<=\p{L}{4})(?:ies|es|e)$|(?<=\p{L}{3}(\p{L}))\1?(?:ing|ed)$|(?<=\p{L}{3})s$/u, '');

/** People type whole questions, and "pck22" for PCK_22. */
export function searchWords(typed: string): string[] {
  const words = wordsOf(foldText(typed));
  const telling = withoutFillers(words);
  const parts = (telling.length > 0 ? telling : words).flatMap(
    (word) => /^(\p{L}{2,})(\d{2})$/u.exec(word)?.slice(1) ?? stemOf(word),
  );
  return [...new Set(parts)].slice(0, MAX_WORDS);
}

/** Only a long word is found inside another one. "TAN" is not in "acceptance", and "ping" is not in "typing". */
export function patternOf(word: string): RegExp {
  const sameKindAs = (character: string): string => (/\p{N}/u.test(character) ? '\\p{N}' : '\\p{L}');
  const start = word.length > 4 ? '' : `(?<!${sameKindAs(word.charAt(0))})`;
  const end = word.length > 3 ? '' : `(?:s|e?d)?(?!${sameKindAs(word.slice(-1))})`;
  return new RegExp(start + word + end, 'u');
}

const hitsIn = (folded: string, words: RegExp[]): number => words.filter((word) => word.test(folded)).length;

function holdsPhrase(folded: string, words: RegExp[]): boolean {
  const own = withoutFillers(wordsOf(folded));
  return own.some((_, start) => words.every((word, index) => word.test(own[start + index] ?? '')));
}

/** The passage that holds the most of the words. */
function excerptOf(text: string, words: RegExp[]): string {
  const tokens = text.split(/\s+/).filter(Boolean);
  const folded = tokens.map(foldText);
  let best = { start: 0, hits: 0 };
  for (const [index, token] of folded.entries()) {
    if (hitsIn(token, words) === 0) continue;
    const start = Math.max(0, index - WORDS_BEFORE);
    const hits = hitsIn(folded.slice(start, start + EXCERPT_WORDS).join(' '), words);
    if (hits > best.hits) best = { start, hits };
    if (hits === words.length) break;
  }
  const passage = tokens.slice(best.start, best.start + EXCERPT_WORDS).join(' ');
  const isCut = best.start + EXCERPT_WORDS < tokens.length || passage.length > EXCERPT_LENGTH;
  return `${best.start > 0 ? '… ' : ''}${[...passage].slice(0, EXCERPT_LENGTH).join('')}${isCut ? ' …' : ''}`;
}

/** Every word must be in the title, or in one and the same section. Words in a title or a heading count most. */
export function matchText(title: string, sections: Section[], searched: string[]): Match | undefined {
  const foldedTitle = foldText(title);
  const words = searched.map(patternOf);
  const [best] = sections
    .flatMap(({ heading, text }) => {
      const [foldedHeading, foldedText] = [foldText(heading), foldText(text)];
      const all = `${foldedTitle} ${foldedHeading} ${foldedText}`;
      if (words.length === 0 || hitsIn(all, words) < words.length) return [];
      const inPlaces = 8 * hitsIn(foldedTitle, words) + 4 * hitsIn(foldedHeading, words) + hitsIn(foldedText, words);
      const asPhrase = holdsPhrase(foldedTitle, words) ? 8 : holdsPhrase(all, words) ? 2 : 0;
      return { heading, text, score: inPlaces + asPhrase * words.length };
    })
    .sort((one, other) => other.score - one.score);
  return best && { score: best.score, section: best.heading, excerpt: excerptOf(best.text, words) };
}
