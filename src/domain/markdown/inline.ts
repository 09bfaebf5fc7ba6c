import type { Token } from 'markdown-it';
import type { InlineNode, TextNode } from './nodes.ts';

const SAFE_PROTOCOLS = ['https:', 'http:', 'mailto:', 'tel:'];
const LONGEST_URL = 2000;
const MARK_OF_TAG: Record<string, 'bold' | 'italic' | 'struck'> = { strong: 'bold', em: 'italic', s: 'struck' };

const oneLine = (text: string): string => text.replace(/[ \p{Cc}]+/gu, ' ');

/** A relative address starts at the portal's root, because a mail has no current page. Headings have no anchors. */
function safeUrl(address: string, portalUrl: string): string | undefined {
  const typed = address.replace(/^www\./i, 'https://$&');
  if (/^(#|$)/.test(typed) || !URL.canParse(typed, portalUrl)) return undefined;
  const { protocol, href } = new URL(typed, portalUrl);
  return SAFE_PROTOCOLS.includes(protocol) && href.length <= LONGEST_URL ? href : undefined;
}

/** Images would load from other hosts, so each becomes a link to its file. */
function imagesAsLinks(tokens: Token[]): Pick<Token, 'type' | 'tag' | 'nesting' | 'content' | 'attrs'>[] {
  return tokens.flatMap((token) => {
    if (token.type !== 'image') return token;
    const description = imagesAsLinks(token.children ?? []);
    return [
      { ...token, type: 'link_open' },
      { ...token, type: 'text', content: description.length > 0 ? 'Image: ' : 'Image' },
      ...description,
      { ...token, type: 'link_close' },
    ];
  });
}

/** The result is flat: each text carries its marks, and a link holds no other link. */
export function readInline(tokens: Token[], portalUrl: string): InlineNode[] {
  const nodes: InlineNode[] = [];
  const depth = { bold: 0, italic: 0, struck: 0 };
  const openLinks: { address: string; title: string; firstWord: number }[] = [];
  const words: TextNode[] = [];

  function add(text: string, code = false): void {
    if (!text) return;
    const marks = { bold: depth.bold > 0, italic: depth.italic > 0, struck: depth.struck > 0, code };
    (openLinks.length > 0 ? words : nodes).push({ kind: 'text', text, ...marks });
  }

  /** An address that cannot be a link, and a link's title, follow the words as text. */
  function closeLink(): void {
    const { address, title, firstWord } = openLinks.at(-1) as (typeof openLinks)[number];
    if (words.slice(firstWord).every(({ text }) => !text.trim())) add(oneLine(address));
    const isShown = words.at(-1)?.text === address;
    openLinks.pop();
    const isOutermost = openLinks.length === 0;
    const url = isOutermost && safeUrl(address, portalUrl);
    if (url) nodes.push({ kind: 'link', url, words: words.splice(0) });
    else if (isOutermost) for (const word of words.splice(0)) nodes.push(word);
    if (!url && address && !isShown) add(` (${oneLine(address)})`);
    if (title) add(` (${oneLine(title)})`);
  }

  for (const { type, tag, nesting, content, attrs } of imagesAsLinks(tokens)) {
    const mark = MARK_OF_TAG[tag];
    if (mark) depth[mark] += nesting;
    else if (type === 'link_open') {
      const { src = '', href = src, title = '' } = Object.fromEntries(attrs ?? []);
      openLinks.push({ address: `${href}`, title: `${title}`, firstWord: words.length });
    } else if (type === 'link_close') closeLink();
    else if (type === 'softbreak') add(' ');
    else if (type === 'hardbreak') add('\n');
    else if (type === 'code_inline') add(content, true);
    else add(oneLine(content));
  }
  return nodes;
}
