import { Anchor } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Applicant } from '../../../contract/company.ts';
import { companyFacts } from '../../../contract/company-facts.ts';
import { Facts } from '../../ui/Facts.tsx';

export function CompanyFacts({ applicant }: { applicant: Applicant }): ReactNode {
  const { website } = applicant;
  const link = website && (
    <Anchor href={website} target="_blank" rel="noreferrer">
      {website}
    </Anchor>
  );
  return <Facts facts={{ ...companyFacts(applicant), Website: link }} />;
}
