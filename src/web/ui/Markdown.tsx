import { Fragment, type ReactNode, useMemo } from 'react';
import {
  type BlockNode,
  type InlineNode,
  type LinkNode,
  type TableCell,
  type TextNode,
  unknownKind,
} from '../../domain/markdown/nodes.ts';
import { parseMarkdown } from '../../domain/markdown/parse.ts';
import { CodeBlock } from './code.tsx';
import { TextLink } from './links.tsx';
import classes from './markdown.module.css';
import { parseSearch } from './search-params.ts';

/** Nodes have no identity but their place. */
function each<Node>(nodes: Node[], render: (node: Node, index: number) => ReactNode): ReactNode {
  return nodes.map((node, index) => <Fragment key={index}>{render(node, index)}</Fragment>);
}

function renderText({ text, code, italic, bold, struck }: TextNode): ReactNode {
  let shown = each(text.split('\n'), (line, index) =>
    index > 0 ? (
      <>
        <br />
        {line}
      </>
    ) : (
      line
    ),
  );
  if (code) shown = <code>{shown}</code>;
  if (italic) shown = <em>{shown}</em>;
  if (bold) shown = <strong>{shown}</strong>;
  return struck ? <del>{shown}</del> : shown;
}

function renderLink({ url, words }: LinkNode): ReactNode {
  const { origin, pathname, search, hash } = new URL(url);
  const isPage = origin === location.origin && !/^\/(\/|api\/)/.test(pathname);
  return isPage ? (
    <TextLink to={pathname} search={parseSearch(search)} hash={hash.slice(1) || undefined}>
      {each(words, renderText)}
    </TextLink>
  ) : (
    <a href={url} rel="noreferrer">
      {each(words, renderText)}
    </a>
  );
}

function renderInline(node: InlineNode): ReactNode {
  switch (node.kind) {
    case 'text':
      return renderText(node);
    case 'link':
      return renderLink(node);
    default:
      return unknownKind(node);
  }
}

function renderRow(cells: TableCell[], Cell: 'th' | 'td'): ReactNode {
  return (
    <tr>
      {each(cells, ({ align, content }) => (
        <Cell style={{ textAlign: align }}>{each(content, renderInline)}</Cell>
      ))}
    </tr>
  );
}

function renderBlock(block: BlockNode): ReactNode {
  switch (block.kind) {
    case 'paragraph':
      return <p>{each(block.content, renderInline)}</p>;
    case 'heading': {
      const Heading = `h${block.level}` as const;
      return <Heading>{each(block.content, renderInline)}</Heading>;
    }
    case 'quote':
      return <blockquote>{each(block.blocks, renderBlock)}</blockquote>;
    case 'rule':
      return <hr />;
    case 'list': {
      const items = each(block.items, (item) => <li>{each(item, renderBlock)}</li>);
      if (block.start === undefined) return <ul>{items}</ul>;
      const digits = String(block.start + block.items.length).length;
      return (
        <ol start={block.start} style={{ paddingLeft: `${digits + 2}ch` }}>
          {items}
        </ol>
      );
    }
    case 'code':
      return (
        <div>
          <CodeBlock title={block.title || 'Code'} text={block.text} xml={block.language === 'xml'} />
        </div>
      );
    case 'table':
      return (
        <table>
          <thead>{renderRow(block.header, 'th')}</thead>
          <tbody>{each(block.rows, (cells) => renderRow(cells, 'td'))}</tbody>
        </table>
      );
    default:
      return unknownKind(block);
  }
}

/** `maxBlocks` makes an excerpt. The whole text is still read, because a link's address may be defined further down. */
export function Markdown({ children: markdown, maxBlocks }: { children: string; maxBlocks?: number }): ReactNode {
  const shown = useMemo(
    () => each(parseMarkdown(markdown, location.origin).slice(0, maxBlocks), renderBlock),
    [markdown, maxBlocks],
  );
  return <div className={classes.prose}>{shown}</div>;
}
