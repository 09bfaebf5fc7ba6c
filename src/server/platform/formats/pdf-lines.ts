import { type Alignment, type InlineNode, type Marks, unknownKind } from '../../../domain/markdown/nodes.ts';
import { withAddress } from '../../../domain/markdown/print.ts';
import { INK, type Pdf } from './pdf.ts';
import { type FontName, fontFor, printable } from './pdf-fonts.ts';

// pdfkit wraps text of mixed styles wrongly, and cannot carry a quote's bar or a table's cell over to the next page.
// So text is cut into lines here, and a page can end after any line.

/** A strip of the page that is never split. */
export interface Line {
  height: number;
  /** The height that must be left on the page, if this line should stay with those that follow. */
  room?: number;
  draw(top: number): void;
}

export interface Column {
  left: number;
  width: number;
}

export interface TextStyle {
  size: number;
  font?: FontName;
  colour?: string;
  align?: Alignment;
}

interface Run extends Marks {
  text: string;
  url?: string;
}

/** Text of one run and one font. */
interface Piece {
  run: Run;
  text: string;
  font: FontName;
  width: number;
}

const LINE_HEIGHT = 1.38;
/** Each clickable part of a link stores the whole address again. */
const CLICKABLE_RUNS = 20;
/** The cost of shaping a word can grow with the square of its length. */
const LONGEST_PIECE = 200;
const PIECES = new RegExp(`[^ \\n\\]]{1,${LONGEST_PIECE}}[ \\n\\]]?|[ \\n\\]]`, 'gu');
/** A text of only missing characters has no spaces. */
const WORD_END = /([ \n]|\[U\+\w+\])$/;

export const sum = (numbers: number[]): number => numbers.reduce((total, number) => total + number, 0);
const widthOf = (pieces: Piece[]): number => sum(pieces.map(({ width }) => width));

function runsOf(node: InlineNode): Run[] {
  switch (node.kind) {
    case 'text':
      return [node];
    case 'link':
      return withAddress(node).map((text, index) => (index < CLICKABLE_RUNS ? { ...text, url: node.url } : text));
    default:
      return unknownKind(node);
  }
}

function measure(pdf: Pdf, piece: Omit<Piece, 'width'>, size: number): Piece {
  return { ...piece, width: pdf.font(piece.font).fontSize(size).widthOfString(piece.text.replace('\n', '')) };
}

/** Each word ends with its space or line break. A word has several pieces if its style changes. */
function toWords(pdf: Pdf, content: InlineNode[], { size, font = 'regular' }: TextStyle): Piece[][] {
  const words: Piece[][] = [];
  let word: Piece[] = [];
  for (const run of content.flatMap(runsOf)) {
    const wanted = run.code ? 'mono' : run.bold ? 'bold' : font;
    for (const text of printable(run.text.replaceAll('\t', '    ')).match(PIECES) ?? []) {
      if (word.length === 0) words.push(word);
      word.push(measure(pdf, { run, text, font: fontFor(text, wanted) }, size));
      if (WORD_END.test(text)) word = [];
    }
  }
  return words;
}

/** The width of the longest word, and of the whole text on one line. */
export function textWidths(pdf: Pdf, content: InlineNode[], style: TextStyle): { least: number; wanted: number } {
  const widths = toWords(pdf, content, style).map(widthOf);
  return { least: widths.reduce((most, width) => Math.max(most, width), 0), wanted: sum(widths) };
}

function wrap(pdf: Pdf, words: Piece[][], width: number, size: number): Piece[][] {
  const letters = (word: Piece[]): Piece[][] =>
    word.flatMap((piece) => [...piece.text].map((text) => [measure(pdf, { ...piece, text }, size)]));
  const lines: Piece[][] = [];
  let line: Piece[] = [];
  let used = 0;
  for (const word of words.flatMap((whole) => (widthOf(whole) > width ? letters(whole) : [whole]))) {
    if (used + widthOf(word) > width) [line, used] = [[], 0];
    if (line.length === 0) lines.push(line);
    for (const piece of word) {
      const last = line.at(-1);
      if (last?.run === piece.run && last.font === piece.font && last.text.length < LONGEST_PIECE)
        last.text += piece.text;
      else line.push({ ...piece });
    }
    used += widthOf(word);
    if (word.at(-1)?.text.endsWith('\n')) [line, used] = [[], 0];
  }
  return lines.map((pieces) => pieces.map((piece) => measure(pdf, piece, size)));
}

function drawPiece(pdf: Pdf, { run, text, font, width }: Piece, left: number, top: number, style: TextStyle): void {
  const { size, colour = INK.text } = style;
  const ink = run.url ? INK.link : colour;
  const baseline = top + size;
  pdf.font(font).fontSize(size).fillColor(ink);
  pdf.text(text.replace('\n', ''), left, baseline, { lineBreak: false, baseline: 'alphabetic', oblique: run.italic });
  if (run.struck) pdf.rect(left, baseline - 0.32 * size, width, 0.07 * size).fill(ink);
  if (run.url) pdf.link(left, top, width, size * LINE_HEIGHT, run.url);
}

export function textLines(pdf: Pdf, content: InlineNode[], { left, width }: Column, style: TextStyle): Line[] {
  const share = { left: 0, center: 0.5, right: 1 }[style.align ?? 'left'];
  return wrap(pdf, toWords(pdf, content, style), width, style.size).map((pieces) => ({
    height: style.size * LINE_HEIGHT,
    draw(top) {
      let position = left + share * (width - widthOf(pieces));
      for (const piece of pieces) {
        drawPiece(pdf, piece, position, top, style);
        position += piece.width;
      }
    },
  }));
}

export const gap = (height: number): Line => ({ height, draw() {} });

/** Draws something else first, such as a background or a list's marker. */
export function decorated(line: Line, decorate: (top: number, height: number) => void): Line {
  return {
    ...line,
    draw(top) {
      decorate(top, line.height);
      line.draw(top);
    },
  };
}
