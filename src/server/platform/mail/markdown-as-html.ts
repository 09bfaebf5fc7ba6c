import escapeHtml from 'escape-html';
import { type BlockNode, type InlineNode, type TableCell, unknownKind } from '../../../domain/markdown/nodes.ts';
import { STYLES, withBreaks } from './html-styles.ts';

function inlineAsHtml(node: InlineNode): string {
  switch (node.kind) {
    case 'text': {
      let html = withBreaks(node.text);
      if (node.code) html = `<code style="${STYLES.code};background:#f5f4f1">${html}</code>`;
      if (node.italic) html = `<em>${html}</em>`;
      if (node.bold) html = `<strong>${html}</strong>`;
      // Some mail programs do not know `del`.
      return node.struck ? `<del style="text-decoration:line-through">${html}</del>` : html;
    }
    case 'link':
      return `<a href="${escapeHtml(node.url)}" style="${STYLES.link}">${contentAsHtml(node.words)}</a>`;
    default:
      return unknownKind(node);
  }
}

const contentAsHtml = (content: InlineNode[]): string => content.map(inlineAsHtml).join('');

function rowAsHtml(cells: TableCell[], tag: 'th' | 'td'): string {
  const html = cells.map(
    ({ align, content }) =>
      `<${tag} align="${align}" style="padding:6px 10px 6px 0">${contentAsHtml(content)}</${tag}>`,
  );
  return `<tr style="border-bottom:1px solid #d6d3d1;vertical-align:top">${html.join('')}</tr>`;
}

function blockAsHtml(block: BlockNode, margin: string): string {
  switch (block.kind) {
    case 'paragraph':
      return `<p style="${margin}">${contentAsHtml(block.content)}</p>`;
    case 'heading': {
      const style = `margin:20px 0 8px;font-size:${block.level === 2 ? 17 : 15}px;line-height:1.3`;
      return `<h${block.level} style="${style}">${contentAsHtml(block.content)}</h${block.level}>`;
    }
    case 'quote':
      return `<blockquote style="${margin};${STYLES.quote}">${markdownAsHtml(block.blocks, 'margin:4px 0')}</blockquote>`;
    case 'rule':
      return `<hr style="${margin};border:0;border-top:1px solid #d6d3d1">`;
    case 'list': {
      const items = block.items.map((item) => `<li>${markdownAsHtml(item, 'margin:4px 0')}</li>`).join('\n');
      if (block.start === undefined) return `<ul style="${margin};padding-left:24px">${items}</ul>`;
      const digits = String(block.start + block.items.length).length;
      return `<ol start="${block.start}" style="${margin};padding-left:${14 + 10 * digits}px">${items}</ol>`;
    }
    case 'code': {
      const title = block.title && `<div style="color:#57534e;font-size:13px">${escapeHtml(block.title)}</div>`;
      const code = `<pre style="margin:0;${STYLES.code};font-size:13px;white-space:pre-wrap">${escapeHtml(block.text)}</pre>`;
      return `<div style="${margin};${STYLES.box}">${title}${code}</div>`;
    }
    case 'table': {
      const rows = [rowAsHtml(block.header, 'th'), ...block.rows.map((cells) => rowAsHtml(cells, 'td'))];
      return `<table style="${margin};width:100%;border-collapse:collapse;font-size:14px">${rows.join('\n')}</table>`;
    }
    default:
      return unknownKind(block);
  }
}

export function markdownAsHtml(blocks: BlockNode[], margin: string = STYLES.margin): string {
  return blocks.map((block) => blockAsHtml(block, margin)).join('\n');
}
