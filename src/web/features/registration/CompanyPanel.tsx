import type { ReactNode } from 'react';
import { applicationRoutes } from '../../../contract/registration.ts';
import { type Profile, useMay } from '../../api/use-profile.ts';
import { ButtonLink } from '../../ui/links.tsx';
import { Panel } from '../../ui/Page.tsx';
import { useSearchParams } from '../../ui/search-params.ts';
import { Notice } from '../../ui/tones.tsx';
import { CompanyFacts } from './CompanyFacts.tsx';

export function CompanyPanel({ profile }: { profile: Profile }): ReactNode {
  const mayEdit = useMay(applicationRoutes.changeCompany);
  const [{ company }] = useSearchParams();
  const { salutation, ...contact } = profile.contact;
  return (
    <Panel
      id="company"
      title="Company"
      lead={!mayEdit && 'An owner can change these details.'}
      actions={
        mayEdit && (
          <ButtonLink variant="default" to="/portal/company">
            Edit the company
          </ButtonLink>
        )
      }
    >
      {company === 'saved' && (
        <Notice tone="good" announce>
          Your changes are saved.
        </Notice>
      )}
      <CompanyFacts applicant={{ ...profile, ...contact, salutation }} />
    </Panel>
  );
}
