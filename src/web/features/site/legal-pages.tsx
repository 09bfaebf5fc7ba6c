import type { ReactNode } from 'react';
import { LEGAL_TEXT_LABELS, type LegalTextKind } from '../../../contract/vocabulary.ts';
import { Page, Panel } from '../../ui/Page.tsx';
import { LegalText } from './LegalText.tsx';
import { PhoneList, SupportEmail } from './support-contacts.tsx';

function LegalPage({ kind, children }: { kind: LegalTextKind; children?: ReactNode }): ReactNode {
  return (
    <Page width={children ? 'wide' : 'text'} title={LEGAL_TEXT_LABELS[kind]}>
      <div className="panel">
        <LegalText kind={kind} />
      </div>
      {children}
    </Page>
  );
}

export const TermsPage = (): ReactNode => <LegalPage kind="terms" />;
export const DataProtectionPage = (): ReactNode => <LegalPage kind="gdpr" />;
export const ImprintPage = (): ReactNode => (
  <LegalPage kind="imprint">
    <Panel title="Support" lead={<SupportEmail />}>
      <PhoneList />
    </Panel>
  </LegalPage>
);
