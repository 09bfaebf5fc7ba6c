import { expect, test } from 'vitest';
import { matchText, searchWords, sectionsOf } from './help-search.ts';
import { parseMarkdown } from './markdown/parse.ts';

const sections = sectionsOf(
  parseMarkdown(
    `An **introduction**.\n\n## Codes\n\n| Code | Meaning |\n| --- | --- |\n| NMVS_NC_PCK_22 | The [pack](/x) is inactive |\n\n## Prüfung\n\n${'word '.repeat(50)}the last one`,
    'https://portal.example',
  ),
);
const find = (typed, title = 'Guide') => matchText(title, sections, searchWords(typed));

test.each([
  'pck22',
  'NMVS_NC_PCK_22',
  ' Inactive  PACKS ',
  'guide codes',
  '(pack*',
  'Why is my pack inactive?',
  'meanings',
])('%j finds its section', (typed) => {
  expect(find(typed)).toMatchObject({ section: 'Codes', excerpt: expect.stringContaining('The pack is inactive') });
});

test('all words must be in one section, and accents do not matter', () => {
  expect([find('introduction inactive'), find('***'), find('portal.example')]).toEqual([
    undefined,
    undefined,
    undefined,
  ]);
  expect(find('prufung last')).toMatchObject({ section: 'Prüfung', excerpt: `… ${'word '.repeat(7)}the last one` });
});

test('a short word is not found inside a longer one', () => {
  expect(['NMVS_NC_PC_22', 'tro', 'duct', 'pck 2'].flatMap((typed) => find(typed) ?? [])).toEqual([]);
});

test('a word loses its ending, unless too little would be left', () => {
  expect(searchWords('batches scanning dispensed ping codes pc02').join(' ')).toBe(
    'batch scan dispens ping code pc 02',
  );
});

test('a word in the title counts more than one in the text', () => {
  expect(find('inactive', 'Inactive packs').score).toBeGreaterThan(find('inactive').score);
});
