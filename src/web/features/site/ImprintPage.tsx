import type { ReactNode } from 'react';
import { Panel } from '../../ui/Page.tsx';
import { LegalPage } from './LegalPage.tsx';
import { PhoneList, SupportEmail } from './support-contacts.tsx';

export const ImprintPage = (): ReactNode => (
  <LegalPage kind="imprint">
    <Panel title="Support" lead={<SupportEmail />}>
      <PhoneList />
    </Panel>
  </LegalPage>
);
