import type { Token } from 'markdown-it';
import { readInline } from './inline.ts';
import type { Alignment, BlockNode, HeadingLevel, InlineNode, TableCell } from './nodes.ts';
import { tokenise } from './tokens.ts';

const LANGUAGES = new Map([
  ['xml', 'Request, for SoapUI'],
  ['sh', 'Command'],
  ['powershell', 'Command, for PowerShell'],
  ['js', 'JavaScript'],
  ['python', 'Python'],
  ['java', 'Java'],
  ['csharp', 'C#'],
  ['bash', 'Command'],
  ['php', 'PHP'],
  ['json', 'JSON'],
]);

interface Branch {
  token: Token;
  children: Branch[];
}

function toTree(tokens: Token[]): Branch[] {
  const root: Branch[] = [];
  const open = [root];
  for (const token of tokens) {
    if (token.nesting < 0) {
      open.pop();
      continue;
    }
    const children: Branch[] = [];
    open.at(-1)?.push({ token, children });
    if (token.nesting > 0) open.push(children);
  }
  return root;
}

/** The labels of the link definitions that a link or an image uses. */
function usedLabels(tokens: Token[]): unknown[] {
  return tokens.flatMap(({ type, meta, children }) =>
    type === 'reference_definition' ? [] : [...(meta ? [meta.label] : []), ...usedLabels(children ?? [])],
  );
}

/** Draws the box of an item that starts with `[ ]` or `[x]`. */
function withTaskBox(item: BlockNode[]): BlockNode[] {
  const first = item[0]?.kind === 'paragraph' ? item[0].content[0] : undefined;
  if (first?.kind === 'text' && !first.code) first.text = first.text.replace(/^\[ \] /, '☐ ').replace(/^\[x\] /i, '☑ ');
  return item;
}

/** Reads any text, and leaves out none of its words. HTML, and whatever else has no kind of node, stays text. */
export function parseMarkdown(markdown: string, portalUrl: string): BlockNode[] {
  const tokens = tokenise(markdown);
  const used = new Set(usedLabels(tokens));
  const contentOf = ({ children }: Branch): InlineNode[] => readInline(children[0]?.token.children ?? [], portalUrl);
  const cellsOf = (row: Branch): TableCell[] =>
    row.children.map((cell) => ({
      align: `${cell.token.attrGet('style') ?? 'left'}`.replace('text-align:', '') as Alignment,
      content: contentOf(cell),
    }));

  function readBlock(branch: Branch): BlockNode | BlockNode[] {
    const { token, children } = branch;
    switch (token.type) {
      case 'paragraph_open':
        return { kind: 'paragraph', content: contentOf(branch) };
      case 'heading_open':
        return {
          kind: 'heading',
          level: Math.max(2, Number(token.tag[1])) as HeadingLevel,
          content: contentOf(branch),
        };
      case 'blockquote_open':
        return { kind: 'quote', blocks: children.flatMap(readBlock) };
      case 'hr':
        return { kind: 'rule' };
      case 'bullet_list_open':
      case 'ordered_list_open':
        return {
          kind: 'list',
          start: token.tag === 'ol' ? Number(token.attrGet('start') ?? 1) : undefined,
          items: children.map((item) => withTaskBox(item.children.flatMap(readBlock))),
        };
      case 'fence':
      case 'code_block': {
        const language = token.info.trim();
        return { kind: 'code', language, title: LANGUAGES.get(language) ?? language, text: token.content.trimEnd() };
      }
      case 'table_open': {
        const [header = [], ...rows] = children.flatMap((section) => section.children).map(cellsOf);
        return { kind: 'table', header, rows };
      }
      case 'reference_definition':
        // Links use the first definition of a label. Any other is probably a sentence, such as "[Note]: urgent".
        if (used.delete(token.meta?.label)) return [];
        return { kind: 'paragraph', content: [{ kind: 'text', text: token.content }] };
      default:
        throw new Error(`Unknown Markdown token: ${token.type}`);
    }
  }
  return toTree(tokens).flatMap(readBlock);
}
