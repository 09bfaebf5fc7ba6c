import { SimpleGrid, Stack } from '@mantine/core';
import type { ReactNode } from 'react';
import { supplierSignInRoutes } from '../../../contract/sign-ins.ts';
import { useProfile } from '../../api/use-profile.ts';
import { ApiTokens } from '../../features/accounts/ApiTokens.tsx';
import { SecondFactorPanel } from '../../features/accounts/SecondFactorPanel.tsx';
import { SignInDetails } from '../../features/accounts/SignInDetails.tsx';
import { SignInsPanel } from '../../features/accounts/SignInsPanel.tsx';
import { clearDrafts } from '../../features/baseline/protocol-drafts.ts';
import { clearChoices } from '../../features/checks/saved-choices.ts';
import { SandboxAccess } from '../../features/credentials/SandboxAccess.tsx';
import { NewsletterPanel } from '../../features/newsletter/NewsletterPanel.tsx';
import { YourData } from '../../features/privacy/YourData.tsx';
import { CompanyPanel } from '../../features/registration/CompanyPanel.tsx';
import { CountryOverview } from '../../features/registration/CountryOverview.tsx';
import { Loaded } from '../../ui/Loaded.tsx';
import { Page } from '../../ui/Page.tsx';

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
              <Stack gap="lg">
                <CompanyPanel profile={profile} />
                <NewsletterPanel subscribed={profile.activateNewsletter} />
              </Stack>
              <Stack gap="lg">
                <SignInDetails profile={profile} />
                <SecondFactorPanel profile={profile} />
                <SignInsPanel routes={supplierSignInRoutes} />
              </Stack>
            </SimpleGrid>
            <YourData
              profile={profile}
              onDeleted={() => {
                clearDrafts(profile.id, profile.email);
                clearChoices(profile.id);
              }}
            />
          </>
        )}
      </Loaded>
    </Page>
  );
}
