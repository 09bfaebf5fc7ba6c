import MarkdownIt, { type StateBlock, type StateCore, type StateInline, type Token } from 'markdown-it';

// markdown-it is the parser because its cost grows only with the length of the text, however the text is nested.
// The rules here add what GitHub's Markdown has, and keep the text that markdown-it would leave out.

/** A quote counts as one level, and a list as two. */
const MAX_LEVEL = 20;
const TILDE = '~'.charCodeAt(0);
const SINGLE_TILDE = -TILDE;
const FOOTNOTE_DEFINITION = /^\[\^([^\s[\]]+)\]:/;
const FOOTNOTE_MARK = /\[\^([^\s[\]]+)\]/y;

const parser = new MarkdownIt({ html: false, linkify: true }).disable('strip_references');
const matchAddress = parser.linkify.matchAtStart.bind(parser.linkify);
const readParagraph = parser.block.ruler.getRules('').at(-1) as typeof readFootnote;

/** Deeper quotes and lists stay as they were typed. */
function readTooDeep(state: StateBlock, start: number, end: number): boolean {
  return state.level >= MAX_LEVEL && readParagraph(state, start, end, false);
}

/** A footnote is a paragraph of its own, in the place where it was written. */
function readFootnote(state: StateBlock, start: number, end: number, onlyCheck: boolean): boolean {
  const line = state.src.slice((state.bMarks[start] ?? 0) + (state.tShift[start] ?? 0), state.eMarks[start]);
  const label = FOOTNOTE_DEFINITION.exec(line)?.[1];
  if (label === undefined) return false;
  if (onlyCheck) return true;
  (state.env.footnotes as Set<string>).add(label);
  return readParagraph(state, start, end, false);
}

function readFootnoteMark(state: StateInline, onlyCheck: boolean): boolean {
  FOOTNOTE_MARK.lastIndex = state.pos;
  const [typed, label] = FOOTNOTE_MARK.exec(state.src) ?? [];
  if (onlyCheck || !typed || !(state.env.footnotes as Set<unknown>).has(label)) return false;
  state.push('text_special', '', 0).content = `[${label}]`;
  state.pos += typed.length;
  return true;
}

/** A bare address must not swallow the sign that ends struck-out or stressed text, or a footnote's mark. */
function matchBareAddress(text: string): ReturnType<typeof matchAddress> {
  const address = matchAddress(text)?.raw.split(/~~|\[\^/, 1)[0];
  return address ? matchAddress(address.replace(/(?<![*_~])[*_~]+$/, '')) : null;
}

/** `~this~` is struck out too. It has its own marker until the pairs are found, so that it never closes a `~~`. */
function readSingleTilde(state: StateInline, onlyCheck: boolean): boolean {
  if (onlyCheck || state.src.charCodeAt(state.pos) !== TILDE) return false;
  const { can_open: open, can_close: close } = state.scanDelims(state.pos, true);
  state.push('text', '', 0).content = '~';
  state.delimiters.push({ marker: SINGLE_TILDE, length: 0, token: state.tokens.length - 1, end: -1, open, close });
  state.pos += 1;
  return true;
}

function strikeSingleTildes({ delimiters, tokens_meta }: StateInline): void {
  for (const delimiter of [...delimiters, ...tokens_meta.flatMap((meta) => meta?.delimiters ?? [])])
    if (delimiter.marker === SINGLE_TILDE) delimiter.marker = TILDE;
}

/** Gives each link definition its text, and adds the cells that a row has too many to its last cell. */
function keepLeftOutText({ src, tokens }: StateCore): void {
  const lines = src.split('\n');
  const typed = ({ map }: Token): string =>
    lines
      .slice(...(map ?? []))
      .map((line) => line.replace(/^[\s>]+/, ''))
      .join(' ')
      .trim();
  let cells: string[] = [];
  let column = 0;
  for (const [index, token] of tokens.entries()) {
    if (token.type === 'reference_definition') token.content = typed(token).replace(/^[^[]+/, '');
    if (token.type === 'tr_open')
      [cells, column] = [
        typed(token)
          .replace(/^\||(?<!\\)\|$/g, '')
          .split(/(?<!\\)\|/),
        0,
      ];
    if (token.type === 'td_open') column += 1;
    if (token.type !== 'tr_close' || column === 0) continue;
    const lastCell = tokens[index - 2] as Token;
    for (const cell of cells.slice(column)) if (cell.trim()) lastCell.content += ` | ${cell.trim()}`;
  }
}

parser.block.ruler.before('blockquote', 'too_deep', readTooDeep);
parser.block.ruler.before('reference', 'footnote', readFootnote, { alt: ['paragraph', 'reference'] });
parser.inline.ruler.before('link', 'footnote_mark', readFootnoteMark);
parser.inline.ruler.after('strikethrough', 'single_tilde', readSingleTilde);
parser.inline.ruler2.before('strikethrough', 'single_tilde', strikeSingleTildes);
parser.core.ruler.after('block', 'left_out_text', keepLeftOutText);
parser.linkify
  .add('ftp:', null)
  .add('//', null)
  .add('www.', {
    validate: (text, start, self) =>
      Math.max(0, self.testSchemaAt(`//${text.slice(start, start + 2000)}`, 'http:', 0) - 2),
  });
parser.linkify.matchAtStart = matchBareAddress;
// Addresses are passed on as they were typed. `inline.ts` decides which of them become links.
parser.validateLink = () => true;
parser.normalizeLink = (address) => address;
parser.normalizeLinkText = (address) => address;

export function tokenise(markdown: string): Token[] {
  return parser.parse(markdown, { footnotes: new Set() });
}
