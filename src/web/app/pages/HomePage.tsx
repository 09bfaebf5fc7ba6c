import { Grid, Stack } from '@mantine/core';
import type { ReactNode } from 'react';
import { credentialRoutes } from '../../../contract/credentials.ts';
import { useProfile } from '../../api/use-profile.ts';
import { LatestNews } from '../../features/articles/LatestNews.tsx';
import { EndingVersionsNotice } from '../../features/call-log/EndingVersions.tsx';
import { LatestDocuments } from '../../features/documents/LatestDocuments.tsx';
import { TourVideo } from '../../features/tour/TourVideo.tsx';
import { IfAllowed } from '../../ui/IfAllowed.tsx';
import { ButtonLink } from '../../ui/links.tsx';
import { Page, Panel } from '../../ui/Page.tsx';
import { FirstSteps } from './FirstSteps.tsx';

export function HomePage(): ReactNode {
  const name = useProfile().data?.firstName;
  return (
    <Page
      title={name ? `Welcome, ${name}` : 'Welcome'}
      lead="From here to a certificate for your software."
      actions={<ButtonLink to="/portal/tutorials">Start the tutorials</ButtonLink>}
    >
      <EndingVersionsNotice />
      <Grid gap="lg">
        <Grid.Col span={{ base: 12, md: 5 }}>
          <Stack gap="lg">
            <IfAllowed route={credentialRoutes.requestUsername}>
              <FirstSteps />
            </IfAllowed>
            <LatestDocuments />
          </Stack>
        </Grid.Col>
        <Grid.Col span={{ base: 12, md: 7 }}>
          <Stack gap="lg">
            <Panel title="A short tour of the portal">
              <TourVideo />
            </Panel>
            <LatestNews />
          </Stack>
        </Grid.Col>
      </Grid>
    </Page>
  );
}
