import type { ReactNode } from 'react';
import ReactMarkdown from 'react-markdown';
import remarkGfm from 'remark-gfm';
import classes from './markdown.module.css';

/** HTML in the text shows as text. Pictures are left out, since they would load from other hosts. */
export function Markdown({ children }: { children: string }): ReactNode {
  return (
    <div className={classes.prose}>
      <ReactMarkdown remarkPlugins={[remarkGfm]} disallowedElements={['img']} components={{ h1: 'h2' }}>
        {children}
      </ReactMarkdown>
    </div>
  );
}
