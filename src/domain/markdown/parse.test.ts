import { expect, test } from 'vitest';
import { parseMarkdown } from './parse.ts';

const PORTAL = 'https://portal.example';

function outline(node) {
  if (Array.isArray(node)) return node.map(outline).join(node[0]?.kind === 'paragraph' ? ' ¶ ' : '');
  if (node.kind === 'text') return node.struck ? `{${node.text}}` : node.text;
  if (node.kind === 'link') return `<${outline(node.words)} → ${node.url}>`;
  return outline(node.content ?? node.blocks ?? node.items ?? node.rows);
}

test.each([
  ['an unsafe address is text', '[a](JaVa&#9;Script:x) <data:text/html,b>', 'a (JaVa Script:x) data:text/html,b'],
  ['so is an anchor', '[a](#b) [c]()', 'a (#b) c'],
  ['an address starts at the root', '[a](../b) [c](www.d.org)', `<a → ${PORTAL}/b> <c → https://www.d.org/>`],
  ['a link without words shows its address', '[](/a)', `</a → ${PORTAL}/a>`],
  ['a file name is no link', 'README.md', 'README.md'],
  ['a link holds no link', '[![a](/b.png)](/c)', `<Image: a (/b.png) → ${PORTAL}/c>`],
  ['an unused definition is text', '> [Note]: urgent', '[Note]: urgent'],
  ['so is a second definition', '[a]\n\n[a]: /b\n[a]: /c', `<a → ${PORTAL}/b> ¶ [a]: /c`],
  ['footnotes stay in place', 'a[^1] [^b]\n[^1]: c\n[^2]: d', 'a[1] [^b] ¶ [1]: c ¶ [2]: d'],
  [
    'a bare address can be struck out',
    '~~https://a.org/~b~~, ~https://c.org/~',
    '<{https://a.org/~b} → https://a.org/~b>, <{https://c.org/} → https://c.org/>',
  ],
  [
    'a bare address ends before a footnote',
    'https://a.org/b.[^1]\n[^1]: c',
    '<https://a.org/b → https://a.org/b>.[1] ¶ [1]: c',
  ],
  ['one tilde strikes out too', '~a~ ~5 or ~6', '{a} ~5 or ~6'],
  ['one tilde never ends two', '~~a ~5 b~~', '{a ~5 b}'],
  ['extra cells join the last one', '> |a|\n> |-|\n> |b \\| c|~~d~~|', 'b | c | {d}'],
])('%s', (_, markdown, expected) => {
  expect(outline(parseMarkdown(markdown, PORTAL))).toBe(expected);
});

test.each(['>', '- ', '*', '~a ', '[', '![', '[^', '|'])(
  'the longest text of "%s" is read quickly, and whole',
  (piece) => {
    const half = piece.repeat(50_000 / piece.length);
    const before = process.cpuUsage();
    const blocks = parseMarkdown(`${half}word${piece === '![' ? '](b)'.repeat(12_000) : half}`, PORTAL);
    expect(process.cpuUsage(before).user / 1000).toBeLessThan(3000);
    expect(JSON.stringify(blocks)).toContain('word');
  },
);
