import type { InlineNode, TableCell, TableNode } from '../../../domain/markdown/nodes.ts';
import { INK, type Pdf } from './pdf.ts';
import { type Column, decorated, gap, type Line, sum, type TextStyle, textLines, textWidths } from './pdf-lines.ts';

const PADDING = 4;
const NARROWEST_COLUMN = 36;
/** A row with more lines than this continues on the next page. */
const LINES_KEPT_TOGETHER = 50;

type RowStyle = (row: number) => TextStyle;

/** The largest width to which the widest columns must be cut, so that all columns fit. */
function widthLimit(widths: number[], available: number): number {
  let rest = available;
  for (const [index, width] of widths.toSorted((one, other) => one - other).entries()) {
    const share = rest / (widths.length - index);
    if (width > share) return share;
    rest -= width;
  }
  return available;
}

/** If there is room, each column is as wide as its longest word. The remaining width is shared by the amount of text. */
function columnWidths(pdf: Pdf, rows: TableCell[][], available: number, styleOf: RowStyle): number[] {
  const sizes = (rows[0] ?? []).map((_, column) => {
    const cells = rows.map((row, index) => textWidths(pdf, row[column]?.content ?? [], styleOf(index)));
    const widest = (size: 'least' | 'wanted'): number =>
      cells.reduce((most, cell) => Math.max(most, cell[size]), 0) + 2 * PADDING + 1;
    return { least: widest('least'), claim: Math.sqrt(widest('wanted') - widest('least') + 1) };
  });
  const limit = widthLimit(
    sizes.map(({ least }) => least),
    available,
  );
  const spare = available - sum(sizes.map(({ least }) => Math.min(least, limit)));
  const claims = sum(sizes.map(({ claim }) => claim));
  return sizes.map(({ least, claim }) => Math.min(least, limit) + (spare * claim) / claims);
}

/** Each cell is drawn whole before the next one, so that copied text keeps its order. */
function sideBySide(cells: Line[][]): Line[] {
  const strips: Line[] = [];
  for (let first = 0; cells.some((lines) => lines.length > first); first += LINES_KEPT_TOGETHER) {
    const parts = cells.map((lines) => lines.slice(first, first + LINES_KEPT_TOGETHER));
    strips.push({
      height: Math.max(...parts.map((lines) => sum(lines.map(({ height }) => height)))),
      draw(top) {
        for (const lines of parts) for (const [index, line] of lines.entries()) line.draw(top + index * line.height);
      },
    });
  }
  return strips;
}

const asSentence = (cells: TableCell[]): InlineNode[] =>
  cells.flatMap(({ content }, index) => (index > 0 ? [{ kind: 'text', text: ' | ' }, ...content] : content));

export function tableLines(pdf: Pdf, table: TableNode, { left, width }: Column): Line[] {
  const fits = table.header.length * NARROWEST_COLUMN <= width;
  const rows = [table.header, ...table.rows].map((cells): TableCell[] =>
    fits ? cells : [{ align: 'left', content: asSentence(cells) }],
  );
  const styleOf: RowStyle = (row) => ({ size: table.header.length > 5 ? 7 : 8, font: row === 0 ? 'bold' : 'regular' });
  const columns = columnWidths(pdf, rows, width, styleOf).map((own, index, all) => ({
    left: left + sum(all.slice(0, index)) + PADDING,
    width: own - 2 * PADDING,
  }));
  const border = decorated(gap(PADDING - 1), (top, height) => pdf.rect(left, top + height, width, 0.4).fill(INK.rule));
  return rows.flatMap((cells, row) => {
    const strips = sideBySide(
      cells.map(({ content, align }, index) =>
        textLines(pdf, content, columns[index] as Column, { ...styleOf(row), align }),
      ),
    );
    const room = (strips[0]?.height ?? 0) + 2 * PADDING + (row === 0 ? 40 : 0);
    return [{ ...gap(PADDING), room }, ...strips, border];
  });
}
