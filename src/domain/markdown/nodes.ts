// Everything that a Markdown text can hold. The page, both parts of a mail and the PDF each handle every kind.

export interface Marks {
  bold?: boolean;
  italic?: boolean;
  struck?: boolean;
  code?: boolean;
}

/** A line feed in `text` is a line break that the author asked for. */
export interface TextNode extends Marks {
  kind: 'text';
  text: string;
}

/** `url` is absolute, and its protocol is safe to follow. There is at least one word. */
export interface LinkNode {
  kind: 'link';
  url: string;
  words: TextNode[];
}

export type InlineNode = TextNode | LinkNode;

export type Alignment = 'left' | 'center' | 'right';

export interface TableCell {
  align: Alignment;
  content: InlineNode[];
}

export interface TableNode {
  kind: 'table';
  header: TableCell[];
  rows: TableCell[][];
}

/** Without `start`, the items have bullets. */
export interface ListNode {
  kind: 'list';
  start?: number;
  items: BlockNode[][];
}

/** `title` is empty if the author named no language. */
export interface CodeNode {
  kind: 'code';
  language: string;
  title: string;
  text: string;
}

/** Level 1 is left for the title of the page, mail or document. */
export type HeadingLevel = 2 | 3 | 4 | 5 | 6;

export type BlockNode =
  | { kind: 'paragraph'; content: InlineNode[] }
  | { kind: 'heading'; level: HeadingLevel; content: InlineNode[] }
  | { kind: 'quote'; blocks: BlockNode[] }
  | { kind: 'rule' }
  | ListNode
  | CodeNode
  | TableNode;

/** Ends a switch over the kinds. The compiler refuses the call if a kind has no case. */
export function unknownKind(node: never): never {
  throw new Error(`Unknown kind of Markdown node: ${JSON.stringify(node)}`);
}
