import type { ReactNode } from 'react';
import { siteRoutes } from '../../../contract/site.ts';
import { useApi } from '../../api/queries.ts';
import { Panel } from '../../ui/Page.tsx';
import { LegalPage } from './LegalPage.tsx';
import { WhatReviewersSee } from './WhatReviewersSee.tsx';

export function DataProtectionPage(): ReactNode {
  const dsn = useApi(siteRoutes.about, {}).data?.sentryDsn;
  return (
    <LegalPage kind="gdpr">
      <WhatReviewersSee />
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
