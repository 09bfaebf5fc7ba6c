import type { ReactNode } from 'react';
import { TextLink } from './links.tsx';
import { Notice } from './tones.tsx';

/** For a page that a mailed link opens. */
export function LinkProblem({ children }: { children: ReactNode }): ReactNode {
  return (
    <Notice tone="bad" title="This link does not work">
      {children} You can also{' '}
      <TextLink to="/login" hash="contact">
        write to support
      </TextLink>
      .
    </Notice>
  );
}
