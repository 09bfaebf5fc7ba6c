import fc from 'fast-check';
import { PORTAL, strike } from './markdown-outputs.ts';

// A sample is Markdown together with what it must say. No parser is involved in working that out.

const sample = (typed, says = typed, links = [], definitions = []) => ({ typed, says, links, definitions });

function joined(samples, separator) {
  const all = (name) => samples.flatMap((part) => part[name]);
  return sample(all('typed').join(separator), all('says').join(' '), all('links'), all('definitions'));
}

const around = (start, end, inner) => ({ ...inner, typed: `${start}${inner.typed}${end}` });
const indented = (first, others, inner) => ({ ...inner, typed: first + inner.typed.replaceAll('\n', `\n${others}`) });
const several = (part, maxLength) => fc.array(part, { minLength: 1, maxLength });

const word = fc
  .tuple(fc.constantFrom('pack', 'Müller', 'żółć', 'δέμα', 'office', 'опаковка'), fc.nat(999))
  .map((parts) => parts.join(''));
const words = several(word, 8).map((list) => sample(list.join(' ')));

const target = fc
  .nat(99)
  .chain((number) =>
    fc.constantFrom(
      [`https://example.org/${number}?a=1&amp;b=2`, `https://example.org/${number}?a=1&b=2`],
      [`/portal/faq/${number}`, `${PORTAL}/portal/faq/${number}`],
      [`terms${number}`, `${PORTAL}/terms${number}`],
      [`mailto:help${number}@example.org`, `mailto:help${number}@example.org`],
      [`tel:+4312${number}`, `tel:+4312${number}`],
    ),
  );

const link = fc.tuple(word, target).chain(([text, [address, url]]) => {
  const label = address.replace(/\W/g, '');
  return fc.constantFrom(
    sample(`[${text}](${address})`, `${text} (${url})`, [url]),
    sample(`[**${text}**](${address} "a title")`, `${text} (${url}) (a title)`, [url]),
    sample(`[${text}][${label}]`, `${text} (${url})`, [url], [`[${label}]: ${address}`]),
    sample(`![${text}](${address})`, `Image: ${text} (${url})`, [url]),
  );
});

const oddity = fc.constantFrom(
  sample('R&amp;D &copy; &#8364;5', 'R&D © €5'),
  sample('AT&T < "3"'),
  sample('<b onclick="x()">tag</b>'),
  sample('<!-- remark -->'),
  sample('`&amp; <i>`', '&amp; <i>'),
  sample('\\_plain\\_', '_plain_'),
  sample('[run](javascript:alert(1))', 'run (javascript:alert(1))'),
  sample('<https://example.org/a_b>', 'https://example.org/a_b', ['https://example.org/a_b']),
  sample('~~https://example.org/old~~', strike('https://example.org/old'), ['https://example.org/old']),
  sample('www.example.org/a', 'www.example.org/a', ['https://www.example.org/a']),
  sample('help@example.org', 'help@example.org', ['mailto:help@example.org']),
  sample('Long'.repeat(40)),
);

const phrase = fc.oneof(words, link, oddity);
const marked = fc
  .tuple(fc.constantFrom('*', '**', '_', '~', '~~'), word, phrase, word)
  .map(([mark, first, middle, last]) => {
    const inner = around(mark, mark, joined([sample(first), middle, sample(last)], ' '));
    return mark.startsWith('~') ? { ...inner, says: strike(inner.says) } : inner;
  });
/** It starts with a word, so that it is never taken for the start of a block. */
const line = fc
  .tuple(word, fc.array(fc.oneof(phrase, marked), { maxLength: 3 }))
  .map(([first, rest]) => joined([sample(first), ...rest], ' '));

const paragraph = fc
  .tuple(several(line, 3), fc.constantFrom('\n', '  \n', '\\\n'))
  .map(([lines, lineEnd]) => joined(lines, lineEnd));
const heading = fc
  .tuple(fc.integer({ min: 1, max: 6 }), line)
  .map(([level, text]) => around(`${'#'.repeat(level)} `, '', text));
const code = fc
  .tuple(
    fc.constantFrom('', 'yaml'),
    several(fc.oneof(word, fc.constantFrom('  ~~a~~ &amp;', '<a href="b">', '1. # c')), 4),
  )
  .map(([language, lines]) =>
    sample(`\`\`\`${language}\n${lines.join('\n')}\n\`\`\``, `${language} ${lines.join(' ')}`),
  );
/** Rows may have fewer or more cells than the header. */
const table = fc.tuple(several(words, 3), fc.array(several(line, 4), { maxLength: 3 })).map(([header, rows]) => {
  const row = (cells) => around('| ', ' |', joined(cells, ' | '));
  return joined([row(header), sample(`|${'--:|'.repeat(header.length)}`, ''), ...rows.map(row)], '\n');
});
const task = fc
  .tuple(fc.boolean(), line)
  .map(([done, text]) => joined([done ? sample('[x]', '☑') : sample('[ ]', '☐'), text], ' '));

function list(item) {
  const start = fc.constantFrom(undefined, undefined, 0, 1, 4, 98, 2026);
  return fc.tuple(start, several(item, 3)).map(([first, items]) => {
    const listed = items.map((content, index) => {
      const marker = first === undefined ? '- ' : `${first + index}. `;
      const says = `${marker.replace('-', '•')}${content.says}`;
      return { ...indented(marker, ' '.repeat(marker.length), content), says };
    });
    // The rule ends the list, so that the next list does not continue it.
    return around('', '\n\n___', joined(listed, '\n'));
  });
}

function blocks(depth) {
  const leaf = fc.oneof(paragraph, heading, code, table);
  const inner = depth > 0 && blocks(depth - 1);
  const block = inner
    ? fc.oneof(
        leaf,
        inner.map((quoted) => indented('> ', '> ', quoted)),
        list(fc.oneof(inner, task)),
      )
    : leaf;
  return several(block, 3).map((parts) => joined(parts, '\n\n'));
}

export const documentSample = blocks(3).map(({ typed, says, links, definitions }) => ({
  markdown: [typed, ...new Set(definitions)].join('\n\n'),
  says,
  links,
}));

const SYNTAX = [
  ...['\n', '\n', '\n\n', '\n\n', ' ', '    ', '\t', '\n> ', '\n- ', '\n7. ', '\n# ', '\n===\n', '\n```', '\n~~~'],
  ...['*', '**', '_', '~', '~~', '`', '\\', '<', '>', '<!--', '-->', '&', '"', '|', '\n|-|-|\n', '\n|-|\n'],
  ...['[', ']', '![', '](', ')', '](/', ' "', '")', '[r]', '\n[r]: ', '[^1]', '\n[^1]: ', 'https://', 'javascript:'],
];

/** Pieces of syntax in any order, between words that each occur once. */
export const jumbledSample = fc
  .array(fc.oneof({ arbitrary: fc.constantFrom(...SYNTAX), weight: 2 }, fc.constant(undefined)), {
    maxLength: 60,
    size: 'max',
  })
  .map((pieces) => pieces.map((piece, index) => piece ?? `w${index}x`).join(''));
