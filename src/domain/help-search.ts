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

/** A word is also found inside a longer one, so a plural loses its last letter. People type "pck22" for PCK_22. */
export function searchWords(typed: string): string[] {
  const words = foldText(typed).match(/[\p{L}\p{N}]+/gu) ?? [];
  const parts = words.flatMap(
    (word) => /^(\p{L}{3,})(\d{2})$/u.exec(word)?.slice(1) ?? word.replace(/(?<=\p{L}{3})s$/u, ''),
  );
  return [...new Set(parts)].slice(0, MAX_WORDS);
}

const hitsIn = (folded: string, words: string[]): number => words.filter((word) => folded.includes(word)).length;

/** The passage that holds the most of the words. */
function excerptOf(text: string, words: string[]): string {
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
export function matchText(title: string, sections: Section[], words: string[]): Match | undefined {
  const foldedTitle = foldText(title);
  const phrase = new RegExp(words.join('\\w?[\\W_]*'));
  const [best] = sections
    .flatMap(({ heading, text }) => {
      const [foldedHeading, foldedText] = [foldText(heading), foldText(text)];
      const all = `${foldedTitle} ${foldedHeading} ${foldedText}`;
      if (words.length === 0 || hitsIn(all, words) < words.length) return [];
      const inPlaces = 8 * hitsIn(foldedTitle, words) + 4 * hitsIn(foldedHeading, words) + hitsIn(foldedText, words);
      const asPhrase = phrase.test(foldedTitle) ? 8 : phrase.test(all) ? 2 : 0;
      return { heading, text, score: inPlaces + asPhrase * words.length };
    })
    .sort((one, other) => other.score - one.score);
  return best && { score: best.score, section: best.heading, excerpt: excerptOf(best.text, words) };
}
