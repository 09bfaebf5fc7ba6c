import { lexer, type MarkedToken } from 'marked';
import { blockText, plainText } from './markdown-text.ts';
import { contentWidth, INK, MARGIN, makeRoom, type Pdf, renderPdf, writeTitle } from './pdf.ts';
import { writeHeading, writeParagraph } from './pdf-blocks.ts';

const CELL_PADDING = 4;

function writeCode(pdf: Pdf, code: string): void {
  const box = { width: contentWidth(pdf) - 16, lineGap: 1 };
  const height = pdf.font('mono').fontSize(7.2).heightOfString(code, box) + 16;
  makeRoom(pdf, height);
  const top = pdf.y;
  pdf
    .roundedRect(MARGIN, top, contentWidth(pdf), height, 4)
    .fill(INK.wash)
    .fillColor(INK.text)
    .text(code, MARGIN + 8, top + 8, box);
  pdf.y = top + height + 8;
}

/** Each column is at least as wide as its longest word. The remaining width is shared by the amount of text. */
function columnWidths(pdf: Pdf, rows: string[][]): number[] {
  const columns = (rows[0] ?? []).map((_, column) => rows.map((cells) => cells[column] ?? ''));
  const widest = (texts: string[]): number =>
    Math.max(...texts.map((text) => pdf.widthOfString(text))) + 2 * CELL_PADDING + 1;
  const sizes = columns.map((texts) => ({
    least: Math.min(widest(texts.flatMap((text) => text.split(' '))), 300),
    wanted: widest(texts),
  }));
  const sum = (numbers: number[]): number => numbers.reduce((total, number) => total + number, 0);
  const spare = contentWidth(pdf) - sum(sizes.map(({ least }) => least));
  const claims = sizes.map(({ least, wanted }) => Math.sqrt(wanted - least + 1));
  return sizes.map(({ least }, column) => least + (spare * (claims[column] ?? 0)) / sum(claims));
}

function writeTable(pdf: Pdf, rows: string[][]): void {
  makeRoom(pdf, 60);
  const size = (rows[0]?.length ?? 0) > 5 ? 7 : 8;
  const widths = columnWidths(pdf.font('bold').fontSize(size), rows);
  const border = { top: 0, right: 0, bottom: 0.4, left: 0 };
  const table = pdf.table({
    position: { x: MARGIN, y: pdf.y },
    columnStyles: widths,
    defaultStyle: { border, borderColor: INK.rule, padding: CELL_PADDING, textColor: INK.text },
  });
  for (const [index, cells] of rows.entries()) {
    pdf.font(index === 0 ? 'bold' : 'regular');
    table.row(cells);
  }
  table.end();
  pdf.moveDown();
}

export function renderMarkdown(title: string, markdown: string, baseUrl: string): Promise<Buffer> {
  return renderPdf(title, (pdf) => {
    writeTitle(pdf, title, 'NMVS Supplier Portal');
    for (const token of lexer(markdown) as MarkedToken[]) {
      if (token.type === 'heading') writeHeading(pdf, plainText(token.tokens, baseUrl), token.depth > 2 ? 2 : 1);
      else if (token.type === 'code') writeCode(pdf, token.text);
      else if (token.type === 'table')
        writeTable(
          pdf,
          [token.header, ...token.rows].map((cells) => cells.map((cell) => plainText(cell.tokens, baseUrl))),
        );
      else if (token.type === 'list' || token.type === 'paragraph') writeParagraph(pdf, blockText(token, baseUrl));
    }
  });
}
