import type { ReactNode } from 'react';
import { baselineRoutes } from '../../../contract/baseline.ts';
import { useApi } from '../../api/queries.ts';
import { useActiveCountry, useProfile } from '../../api/use-profile.ts';
import { Loaded } from '../../ui/Loaded.tsx';
import { TextLink } from '../../ui/links.tsx';
import { Page, Panel } from '../../ui/Page.tsx';
import { useSearchParams } from '../../ui/search-params.ts';
import { Notice } from '../../ui/tones.tsx';
import { OwnBaselineConversation, OwnRegistrationConversation } from './conversations.tsx';

function useCountryName(code: string | undefined): string | undefined {
  return useProfile().data?.softwareCountry.find(({ country }) => country === code)?.countryName;
}

function AboutBaseline({ id }: { id: string }): ReactNode {
  const query = useApi(baselineRoutes.one, { q: { id } });
  const countryName = useCountryName(query.data?.country);
  const isActive = useActiveCountry()?.country === query.data?.country;
  return (
    <Loaded query={query}>
      {({ productName, productVersion, grading, baselineTestPackage }) => (
        <Panel
          title={`${productName} ${productVersion} for ${countryName ?? '…'}`}
          lead={
            isActive ? (
              <TextLink to="/portal/baseline-testing" search={{ package: baselineTestPackage.id }}>
                Open its steps and calls
              </TextLink>
            ) : (
              <>
                To open its steps and calls, <TextLink to="/portal/profile">switch to that country</TextLink>.
              </>
            )
          }
        >
          <OwnBaselineConversation id={id} grading={grading} />
        </Panel>
      )}
    </Loaded>
  );
}

function AboutRegistration({ country }: { country: string }): ReactNode {
  const countryName = useCountryName(country);
  return (
    <Loaded query={useProfile()}>
      {() =>
        countryName ? (
          <Panel title={`Registration for ${countryName}`}>
            <OwnRegistrationConversation country={country} />
          </Panel>
        ) : (
          <Notice tone="info">
            Your company has not applied for this country. <TextLink to="/portal/profile">Your profile</TextLink> lists
            its countries.
          </Notice>
        )
      }
    </Loaded>
  );
}

/** Mails link to this page, because it works whichever country is active. */
export function ConversationPage(): ReactNode {
  const [{ baseline, registration }] = useSearchParams();
  const active = useActiveCountry()?.country;
  const country = registration ?? active;
  return (
    <Page
      width="text"
      title="Conversation with the reviewer"
      lead="Your colleagues and the reviewers of this country can read it."
    >
      {baseline ? (
        <AboutBaseline key={baseline} id={baseline} />
      ) : (
        country && <AboutRegistration key={country} country={country} />
      )}
    </Page>
  );
}
