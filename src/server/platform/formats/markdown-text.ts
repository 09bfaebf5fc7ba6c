import { lexer, type MarkedToken, type Token } from 'marked';

/** Inline Markdown as plain text, with each link's address after its words. HTML stays as it was typed. */
export function plainText(tokens: Token[], baseUrl: string): string {
  const textOf = (token: MarkedToken): string => {
    const inner =
      'tokens' in token && token.tokens ? plainText(token.tokens, baseUrl) : 'text' in token ? token.text : '\n';
    if (token.type !== 'link' || !/^(\/|https?:)/.test(token.href) || token.href === inner) return inner;
    return `${inner} (${token.href.startsWith('/') ? baseUrl : ''}${token.href})`;
  };
  return (tokens as MarkedToken[]).map(textOf).join('');
}

export function blockText(token: MarkedToken, baseUrl: string): string {
  if (token.type === 'list') {
    return token.items
      .map(
        (item, index) =>
          `${token.ordered ? `${index + 1}.` : '•'} ${item.tokens
            .map((part) => blockText(part as MarkedToken, baseUrl))
            .join('\n')
            .trim()}`,
      )
      .join('\n');
  }
  if (token.type === 'table')
    return [token.header, ...token.rows]
      .map((cells) => cells.map((cell) => plainText(cell.tokens, baseUrl)).join(' | '))
      .join('\n');
  return plainText([token], baseUrl).trim();
}

/** Each block of Markdown as a paragraph of plain text. */
export function markdownBlocks(markdown: string, baseUrl: string): string[] {
  return (lexer(markdown) as MarkedToken[]).map((token) => blockText(token, baseUrl)).filter(Boolean);
}
