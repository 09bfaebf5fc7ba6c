import fc from 'fast-check';
import { expect, test } from 'vitest';
import { renderMarkdown } from '../../src/server/platform/formats/markdown-pdf.ts';
import { renderMail } from '../../src/server/platform/mail/render-mail.ts';
import { PORTAL, readMail, readOutputs, readPage, readPdf, STRUCK } from '../support/markdown-outputs.ts';
import { documentSample, jumbledSample } from '../support/markdown-samples.ts';

const SEED = 20261225;

/** Leaves out spaces, and the signs with which plain text draws quotes, tables, rules and titles. */
const withoutLayout = (text) => text.replace(new RegExp(`[\\s>|*=:-]${STRUCK}?`, 'g'), '');
const wordsIn = (text) => new Set(withoutLayout(text).replaceAll(STRUCK, '').match(/w\d+x/g));

function expectToSay(outputs, { says, links }) {
  for (const [name, output] of Object.entries(outputs)) {
    expect(withoutLayout(output.text), name).toBe(withoutLayout(says));
    if (output.links) expect(new Set(output.links), name).toEqual(new Set(links));
  }
}

test('page, mail and PDF have the words, numbers, links and struck-out text that the author wrote', async () => {
  await fc.assert(
    fc.asyncProperty(documentSample, async (sample) => expectToSay(await readOutputs(sample.markdown), sample)),
    { seed: SEED, numRuns: 12, endOnFailure: true },
  );
});

test('no word is lost, however the syntax is jumbled', async () => {
  fc.assert(
    fc.property(jumbledSample, (markdown) => {
      for (const output of [readPage(markdown), ...Object.values(readMail(markdown))])
        expect(wordsIn(output.text)).toEqual(wordsIn(markdown));
    }),
    { seed: SEED, numRuns: 200 },
  );
  // One PDF holds many samples, because each PDF must load its fonts. A quote keeps a sample's open fence to itself.
  const markdown = fc
    .sample(jumbledSample, { seed: SEED, numRuns: 60 })
    .map((text, index) => text.replaceAll(/w(?=\d)/g, `w${index + 100}`).replace(/^/gm, '> '))
    .join('\n\n');
  expect(wordsIn((await readPdf(markdown)).text)).toEqual(wordsIn(markdown));
});

test('what is longer than a page, wider than a page or nested too deeply is still whole', async () => {
  const numbered = (count, name) => Array.from({ length: count }, (_, index) => `${name}${index}`);
  const [code, cell, columns] = [numbered(90, 'line'), numbered(90, 'cell'), numbered(30, 'column')];
  const markdown = [
    `\`\`\`\n${code.join('\n')}\n\`\`\``,
    `|${'head|'.repeat(12)}\n|${'-|'.repeat(12)}\n|${cell.join(' ')}|`,
    `|${columns.join('|')}|\n|${'-|'.repeat(30)}`,
    `${'123456789. '.repeat(14)}deep`,
    `${'>'.repeat(40)} quoted`,
  ];
  const says = [...code, 'head'.repeat(12), ...cell, ...columns, '123456789.'.repeat(14), 'deep', 'quoted'].join(' ');
  expectToSay(await readOutputs(markdown.join('\n\n')), { says, links: [] });
});

test('a word of 10,000 accents does not stall the PDF', async () => {
  const before = process.cpuUsage();
  await renderMarkdown('Title', `a${'\u0301'.repeat(10_000)}`, PORTAL);
  expect(process.cpuUsage(before).user / 1000).toBeLessThan(3000);
});

test('the PDF names each character that its font lacks', async () => {
  const { text } = await readPdf('Ask 王 about `Ⱡ` and **𝔸**.');
  expect(withoutLayout(text)).toMatch(/^Ask\[U\+738B\]aboutⱠand𝔸\.Thefontofthisdocumentlacks/);
});

test('the text part of a mail keeps the shape of the text, and plain blocks are never read as Markdown', () => {
  const markdown = '# Steps\n\n4. Pay ~~5~~ 6 euros\\\n   today\n   > - [Ask](mailto:a@example.org)\n5. Done';
  const { text, html } = renderMail({ to: '', subject: '', blocks: [{ markdown }, '*plain* &amp;'] }, PORTAL);
  expect(text.split('\n').slice(0, 9)).toEqual([
    'Steps',
    '=====',
    '',
    '4. Pay [struck out: 5] 6 euros',
    '   today',
    '   > • Ask (mailto:a@example.org)',
    '5. Done',
    '',
    '*plain* &amp;',
  ]);
  expect(html).toContain('>*plain* &amp;amp;<');
});
