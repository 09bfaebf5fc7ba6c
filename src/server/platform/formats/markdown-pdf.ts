import {
  type BlockNode,
  type CodeNode,
  type InlineNode,
  type ListNode,
  unknownKind,
} from '../../../domain/markdown/nodes.ts';
import { parseMarkdown } from '../../../domain/markdown/parse.ts';
import { listMarker } from '../../../domain/markdown/print.ts';
import { contentWidth, INK, MARGIN, makeRoom, type Pdf, renderPdf, writeTitle } from './pdf.ts';
import { printable } from './pdf-fonts.ts';
import { type Column, decorated, gap, type Line, sum, textLines, textWidths } from './pdf-lines.ts';
import { tableLines } from './pdf-table.ts';

const BODY = { size: 9 };
const BLOCK_GAP = 6;
const ITEM_GAP = 2;
const CODE_PADDING = 8;
/** Nested quotes and lists are not indented beyond this. */
const NARROWEST_TEXT = 160;
const MISSING_CHARACTERS =
  'The font of this document lacks some characters of the text. Each is written as [U+…] with its Unicode number. The portal’s page shows them all.';

const plain = (text: string): InlineNode[] => (text ? [{ kind: 'text', text }] : []);

function indented({ left, width }: Column, wanted: number): Column {
  const indent = width - wanted < NARROWEST_TEXT ? 0 : wanted;
  return { left: left + indent, width: width - indent };
}

function listLines(pdf: Pdf, list: ListNode, column: Column): Line[] {
  const markerWidth = textWidths(pdf, plain(listMarker(list, list.items.length - 1)), BODY).wanted + 6;
  const inner = indented(column, markerWidth);
  return list.items.flatMap((item, index) => {
    const [marker] = textLines(pdf, plain(listMarker(list, index)), column, BODY) as [Line];
    const lines = blocksLines(pdf, item, inner, ITEM_GAP);
    const [first] = lines;
    if (!first || inner.left === column.left) lines.unshift(marker);
    else lines[0] = { ...decorated(first, marker.draw), room: Math.max(first.room ?? 0, marker.height) };
    return index > 0 ? [gap(ITEM_GAP), ...lines] : lines;
  });
}

function codeLines(pdf: Pdf, { title, text }: CodeNode, { left, width }: Column): Line[] {
  const inner = { left: left + CODE_PADDING, width: width - 2 * CODE_PADDING };
  const lines = [
    ...textLines(pdf, plain(title), inner, { size: 7.2, font: 'bold', colour: INK.muted }),
    ...textLines(pdf, plain(text), inner, { size: 7.2, font: 'mono' }),
  ];
  // An example that fits on a page stays whole, so that it can be copied.
  const height = sum(lines.map((line) => line.height)) + 2 * CODE_PADDING;
  const room = height < pdf.page.maxY() - MARGIN ? height : 60;
  // The strips overlap a little, because viewers show a seam between strips that only touch.
  return [{ ...gap(CODE_PADDING), room }, ...lines, gap(CODE_PADDING)].map((line) =>
    decorated(line, (top) => pdf.rect(left, top, width, line.height + 0.5).fill(INK.wash)),
  );
}

function blockLines(pdf: Pdf, block: BlockNode, column: Column): Line[] {
  switch (block.kind) {
    case 'paragraph':
      return textLines(pdf, block.content, column, BODY);
    case 'heading': {
      const style = { size: block.level === 2 ? 12.5 : 10, font: 'bold', colour: INK.brand } as const;
      // Room for the first lines too, so that no heading ends a page.
      return textLines(pdf, block.content, column, style).map((line) => ({ ...line, room: 90 }));
    }
    case 'quote':
      return blocksLines(pdf, block.blocks, indented(column, 12), BLOCK_GAP).map((line) =>
        decorated(line, (top, height) => pdf.rect(column.left + 1, top, 2, height + 0.5).fill(INK.rule)),
      );
    case 'rule':
      return [decorated(gap(12), (top) => pdf.rect(column.left, top + 6, column.width, 0.6).fill(INK.rule))];
    case 'list':
      return listLines(pdf, block, column);
    case 'code':
      return codeLines(pdf, block, column);
    case 'table':
      return tableLines(pdf, block, column);
    default:
      return unknownKind(block);
  }
}

function blocksLines(pdf: Pdf, blocks: BlockNode[], column: Column, space: number): Line[] {
  return blocks.flatMap((block, index) => {
    const lines = blockLines(pdf, block, column);
    if (index === 0) return lines;
    return [gap(block.kind === 'heading' ? space + 8 : space), ...lines];
  });
}

export function renderMarkdown(title: string, markdown: string, portalUrl: string): Promise<Buffer> {
  const blocks = parseMarkdown(markdown, portalUrl);
  if (printable(markdown) !== markdown)
    blocks.push({ kind: 'rule' }, { kind: 'paragraph', content: plain(MISSING_CHARACTERS) });
  return renderPdf(title, (pdf) => {
    writeTitle(pdf, title, 'NMVS Supplier Portal');
    for (const line of blocksLines(pdf, blocks, { left: MARGIN, width: contentWidth(pdf) }, BLOCK_GAP)) {
      makeRoom(pdf, Math.max(line.height, line.room ?? 0));
      const top = pdf.y;
      line.draw(top);
      pdf.y = top + line.height;
    }
  });
}
