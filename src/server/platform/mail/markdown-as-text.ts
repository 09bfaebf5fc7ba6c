import { type BlockNode, type InlineNode, type TextNode, unknownKind } from '../../../domain/markdown/nodes.ts';
import { listMarker, withAddress } from '../../../domain/markdown/print.ts';

function textsOf(node: InlineNode): TextNode[] {
  switch (node.kind) {
    case 'text':
      return [node];
    case 'link':
      return withAddress(node);
    default:
      return unknownKind(node);
  }
}

/** Plain text cannot draw a line through words, so it says which words are struck out. */
function inlineAsText(content: InlineNode[]): string {
  return content
    .flatMap(textsOf)
    .map(({ text, struck }, index, all) => {
      if (!struck) return text;
      return `${all[index - 1]?.struck ? '' : '[struck out: '}${text}${all[index + 1]?.struck ? '' : ']'}`;
    })
    .join('');
}

const indent = (text: string, first: string, others = first): string => first + text.replaceAll('\n', `\n${others}`);

function blockAsText(block: BlockNode): string {
  switch (block.kind) {
    case 'paragraph':
      return inlineAsText(block.content);
    case 'heading': {
      const text = inlineAsText(block.content);
      return `${text}\n${(block.level === 2 ? '=' : '-').repeat(Math.min(text.length, 72))}`;
    }
    case 'quote':
      return indent(markdownAsText(block.blocks), '> ');
    case 'rule':
      return '* * *';
    case 'list':
      return block.items
        .map((item, index) => {
          const marker = `${listMarker(block, index)} `;
          return indent(item.map(blockAsText).join('\n'), marker, ' '.repeat(marker.length));
        })
        .join('\n');
    case 'code':
      return `${block.title && `${block.title}:\n`}${indent(block.text, '    ')}`;
    case 'table':
      return [block.header, ...block.rows]
        .map((cells) => cells.map(({ content }) => inlineAsText(content)).join(' | '))
        .join('\n');
    default:
      return unknownKind(block);
  }
}

export function markdownAsText(blocks: BlockNode[]): string {
  return blocks.map(blockAsText).join('\n\n');
}
