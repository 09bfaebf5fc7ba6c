import type { ReactNode } from 'react';
import { siteRoutes } from '../../../contract/site.ts';
import { LEGAL_TEXT_LABELS, type LegalTextKind } from '../../../contract/vocabulary.ts';
import { useApi } from '../../api/queries.ts';
import { Page, Panel } from '../../ui/Page.tsx';
import { LegalText } from './LegalText.tsx';
import { PhoneList, SupportEmail } from './support-contacts.tsx';

function LegalPage({ kind, children }: { kind: LegalTextKind; children?: ReactNode }): ReactNode {
  return (
    <Page width={kind === 'imprint' ? 'wide' : 'text'} title={LEGAL_TEXT_LABELS[kind]}>
      <div className="panel">
        <LegalText kind={kind} />
      </div>
      {children}
    </Page>
  );
}

export const TermsPage = (): ReactNode => <LegalPage kind="terms" />;
export function DataProtectionPage(): ReactNode {
  const dsn = useApi(siteRoutes.about, {}).data?.sentryDsn;
  return (
    <LegalPage kind="gdpr">
      {dsn && (
        <Panel title="Error reports and session replay">
          This portal sends error reports and page timings to {new URL(dsn).hostname}, which also sees your IP address.
          One visit in ten, and each visit with an error, is recorded as a replay in which all text, input and pictures
          are masked.
        </Panel>
      )}
    </LegalPage>
  );
}
export const ImprintPage = (): ReactNode => (
  <LegalPage kind="imprint">
    <Panel title="Support" lead={<SupportEmail />}>
      <PhoneList />
    </Panel>
  </LegalPage>
);
