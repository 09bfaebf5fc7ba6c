import { Box, Group, SimpleGrid, Stack, Text, Title } from '@mantine/core';
import {
  type Icon,
  IconBuildingHospital,
  IconCertificate,
  IconFlask,
  IconListSearch,
  IconPill,
  IconTruck,
} from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { supplierSession, useSession } from '../../api/session.ts';
import { GoToDestination } from '../../features/accounts/GoToDestination.tsx';
import { SignInForm } from '../../features/accounts/SignInForm.tsx';
import { AccountDeletedNotice } from '../../features/privacy/AccountDeletedNotice.tsx';
import { PhoneList, SupportEmail } from '../../features/site/support-contacts.tsx';
import { ContactPanel } from '../../features/support/ContactPanel.tsx';
import { ButtonLink, TextLink } from '../../ui/links.tsx';
import { Panel, usePageTitle } from '../../ui/Page.tsx';
import { Step, Steps } from '../../ui/Steps.tsx';
import { Status } from '../../ui/tones.tsx';
import classes from './landing.module.css';

type Highlight = [icon: Icon, title: string, text: string];

const BENEFITS: Highlight[] = [
  [
    IconFlask,
    'A sandbox that behaves like a real system',
    'It has the same SOAP interface, client certificates and return codes, and test packs for every case: expired, recalled, stolen or forged.',
  ],
  [
    IconListSearch,
    'A log of every call',
    'Watch your requests arrive, and read their XML. If a request is refused, you see which value is wrong, where it is, and what is allowed.',
  ],
  [
    IconCertificate,
    'One account for all countries',
    'Register once, apply for each country that you serve, and take the baseline test that its national organisation approves.',
  ],
];

const AUDIENCES: Highlight[] = [
  [IconPill, 'Pharmacy software', 'Verifies each pack at the counter, and marks it as dispensed.'],
  [
    IconBuildingHospital,
    'Hospital systems',
    'Verify and decommission packs at any point between delivery and the ward.',
  ],
  [IconTruck, 'Wholesalers’ systems', 'Check returns, and export, lock or destroy packs in bulk.'],
];

const STEPS = {
  Register: 'Tell us about your company and software. Each country reviews your registration.',
  'Read the documentation': 'The interface guide, WSDL files and tutorials help you to make your first call.',
  'Implement the interfaces': 'Generate a client from the WSDL, and connect with your own certificate.',
  Test: 'Try every case in the sandbox, then pass the baseline test.',
  'Roll out': 'After approval, you get the endpoints for the quality environment and production.',
  'Get help': 'The FAQ and the support team can help you at every step.',
};

function HighlightText({
  highlight: [IconComponent, title, text],
  stacked,
}: {
  highlight: Highlight;
  stacked?: boolean;
}): ReactNode {
  return (
    <Group align="flex-start" wrap="nowrap" gap="sm" style={stacked ? { flexDirection: 'column' } : undefined}>
      <IconComponent size={28} stroke={1.6} color="var(--accent)" style={{ flex: 'none' }} aria-hidden />
      <div>
        <Title order={3}>{title}</Title>
        <Text size="sm" c="dimmed" mt={2}>
          {text}
        </Text>
      </div>
    </Group>
  );
}

function Hero(): ReactNode {
  return (
    <div className={classes.hero}>
      <div className={`page-width ${classes.heroGrid}`}>
        <div className={classes.pitch}>
          <h1>Connect your software to Europe’s medicines verification</h1>
          <p>Register, test against a realistic sandbox, and pass the baseline test for each country that you serve.</p>
          <ButtonLink to="/register" size="md" color="teal.3" c="teal.9" visibleFrom="md">
            Register your company
          </ButtonLink>
        </div>
        <div className={classes.signIn}>
          <Panel
            title="Sign in"
            lead={
              <>
                New here? <TextLink to="/register">Create an account</TextLink>.
              </>
            }
          >
            <AccountDeletedNotice />
            <SignInForm />
          </Panel>
        </div>
        <figure className={classes.log}>
          <figcaption>An example of your live log</figcaption>
          <div>
            <code>G110</code> Verify <Status tone="good">Pack is active</Status>
          </div>
          <div>
            <code>G120</code> Dispense <Status tone="good">Supplied</Status>
          </div>
          <div>
            <code>G120</code> Dispense <Status tone="warn">Already dispensed by you</Status>
          </div>
        </figure>
      </div>
    </div>
  );
}

export function LandingPage(): ReactNode {
  usePageTitle('Sign in');
  if (useSession(supplierSession)) return <GoToDestination fallback="/portal" />;
  return (
    <>
      <Hero />
      <Box className="page-width" pb={56}>
        <section className={classes.section}>
          <h2>What you get</h2>
          <SimpleGrid cols={{ base: 1, sm: 3 }} spacing="lg">
            {BENEFITS.map((highlight) => (
              <div className="panel" key={highlight[1]}>
                <HighlightText highlight={highlight} stacked />
              </div>
            ))}
          </SimpleGrid>
        </section>
        <SimpleGrid cols={{ base: 1, sm: 2 }} spacing={64} verticalSpacing={0}>
          <section className={classes.section}>
            <h2>Who needs to connect</h2>
            <Stack gap="lg" align="flex-start">
              <Text>
                Under the EU’s falsified medicines directive, a prescription pack’s unique code is checked against a
                national system before it reaches a patient. This portal is for the commercial suppliers and internal IT
                departments that write the software for this check.
              </Text>
              {AUDIENCES.map((highlight) => (
                <HighlightText key={highlight[1]} highlight={highlight} />
              ))}
              <ButtonLink to="/register" size="md">
                Start your registration
              </ButtonLink>
            </Stack>
          </section>
          <section className={classes.section}>
            <h2>Six steps to production</h2>
            <Steps>
              {Object.entries(STEPS).map(([title, text]) => (
                <Step key={title} title={title}>
                  <Text size="sm" c="dimmed">
                    {text}
                  </Text>
                </Step>
              ))}
            </Steps>
          </section>
        </SimpleGrid>
        <Stack className={classes.section} gap="lg">
          <ContactPanel />
          <Panel title="Support in your country" lead={<SupportEmail />}>
            <PhoneList />
          </Panel>
        </Stack>
      </Box>
    </>
  );
}
