import { Checkbox, SimpleGrid, Stack } from '@mantine/core';
import type { ReactNode } from 'react';
import { accountRoutes } from '../../../contract/accounts.ts';
import { supplierSignInRoutes } from '../../../contract/sign-ins.ts';
import { useAction } from '../../api/queries.ts';
import { Loaded } from '../../ui/Loaded.tsx';
import { Page, Panel } from '../../ui/Page.tsx';
import { ErrorNotice } from '../../ui/tones.tsx';
import { SandboxAccess } from '../credentials/SandboxAccess.tsx';
import { YourData } from '../privacy/YourData.tsx';
import { CountryOverview } from '../registration/CountryOverview.tsx';
import { ApiTokens } from './ApiTokens.tsx';
import { CompanyFacts } from './CompanyFacts.tsx';
import { SignInDetails } from './SignInDetails.tsx';
import { SignInsPanel } from './SignInsPanel.tsx';
import { useProfile } from './use-profile.ts';

function Newsletter({ subscribed }: { subscribed: boolean }): ReactNode {
  const { mutate, isPending, variables, error } = useAction(accountRoutes.subscribe);
  return (
    <Panel title="Newsletter" lead="News of releases and changes to the interface, by e-mail.">
      <ErrorNotice error={error} />
      <Checkbox
        size="md"
        label="Send me the newsletter"
        checked={isPending ? variables.body.optIn : subscribed}
        onChange={({ target }) => mutate({ body: { optIn: target.checked } })}
      />
    </Panel>
  );
}

export function ProfilePage(): ReactNode {
  return (
    <Page title="My Profile" lead="Your countries, your access to the sandbox, and your account.">
      <Loaded query={useProfile()}>
        {(profile) => (
          <>
            <CountryOverview profile={profile} />
            <SandboxAccess />
            <ApiTokens />
            <SimpleGrid cols={{ base: 1, md: 2 }} spacing="lg">
              <Panel title="Company">
                <CompanyFacts applicant={profile} />
              </Panel>
              <Stack gap="lg">
                <SignInDetails profile={profile} />
                <SignInsPanel routes={supplierSignInRoutes} />
                <Newsletter subscribed={profile.activateNewsletter} />
              </Stack>
            </SimpleGrid>
            <YourData email={profile.email} />
          </>
        )}
      </Loaded>
    </Page>
  );
}
