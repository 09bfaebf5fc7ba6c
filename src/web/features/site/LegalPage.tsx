import type { ReactNode } from 'react';
import { LEGAL_TEXT_LABELS, type LegalTextKind } from '../../../contract/vocabulary.ts';
import { Page } from '../../ui/Page.tsx';
import { LegalText } from './LegalText.tsx';

export function LegalPage({ kind, children }: { kind: LegalTextKind; children?: ReactNode }): ReactNode {
  return (
    <Page width={kind === 'imprint' ? 'wide' : 'text'} title={LEGAL_TEXT_LABELS[kind]}>
      <div className="panel">
        <LegalText kind={kind} />
      </div>
      {children}
    </Page>
  );
}
