import type { ReactNode } from 'react';
import ReactMarkdown, { type Components } from 'react-markdown';
import remarkGfm from 'remark-gfm';
import { CodeBlock } from './code.tsx';
import { TextLink } from './links.tsx';
import classes from './markdown.module.css';
import { parseSearch } from './search-params.ts';

const LANGUAGES: Record<string, string> = {
  xml: 'Request, for SoapUI',
  sh: 'Command',
  js: 'JavaScript',
  python: 'Python',
  java: 'Java',
  csharp: 'C#',
};

const COMPONENTS: Components = {
  h1: 'h2',
  a({ href = '', children }) {
    const [, path, query = '', hash] = /^(\/(?!\/|api\/)[^?#]*)(\?[^#]*)?(?:#(.*))?$/.exec(href) ?? [];
    return path ? (
      <TextLink to={path} search={parseSearch(query)} hash={hash}>
        {children}
      </TextLink>
    ) : (
      <a href={href} rel="noreferrer">
        {children}
      </a>
    );
  },
  pre({ children }) {
    const { className = '', children: code = '' } = (children as { props: { className?: string; children?: string } })
      .props;
    const language = className.replace('language-', '');
    return (
      <div>
        <CodeBlock title={LANGUAGES[language] ?? 'Code'} text={code.trimEnd()} xml={language === 'xml'} />
      </div>
    );
  },
};

/** HTML is shown as plain text. Images are omitted, because they would load from other hosts. */
export function Markdown({ children }: { children: string }): ReactNode {
  return (
    <div className={classes.prose}>
      <ReactMarkdown remarkPlugins={[remarkGfm]} disallowedElements={['img']} components={COMPONENTS}>
        {children}
      </ReactMarkdown>
    </div>
  );
}
