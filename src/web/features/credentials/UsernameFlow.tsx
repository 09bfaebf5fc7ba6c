import { Button, Group, Radio, Stack, Text } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { credentialRoutes } from '../../../contract/credentials.ts';
import { api } from '../../api/client.ts';
import { refetch } from '../../api/queries.ts';
import { supplierSession } from '../../api/session.ts';
import { ButtonLink } from '../../ui/links.tsx';
import { Notice } from '../../ui/tones.tsx';

export type FlowStep = 'SELECT_ENV' | 'INITIAL' | 'CREATION' | 'REQUEST_NMVS_USERNAME_SUBMITTED' | 'DOWNLOAD' | 'ERROR';

export function DownloadStep({ userId }: { userId?: string }): ReactNode {
  return (
    <Notice tone="info" title="Next, download your client certificate">
      <Stack align="flex-start" gap="xs">
        You need the user ID, the sandbox password, and the TAN. We mailed them to the person who requested them.
        <ButtonLink to="/pki" search={{ user: userId }}>
          Download the certificate
        </ButtonLink>
      </Stack>
    </Notice>
  );
}

/** The steps to request a sandbox username, from choosing the environment to downloading the certificate. */
export function UsernameFlow({ step, onStep }: { step: FlowStep; onStep(step: FlowStep): void }): ReactNode {
  const [cause, setCause] = useState('');
  async function request(): Promise<void> {
    onStep('CREATION');
    try {
      await api(credentialRoutes.requestUsername, { body: { sandbox: '1' } });
      const session = supplierSession.get();
      if (session) supplierSession.set({ ...session, sandbox1UsernameAvailable: true });
      onStep('REQUEST_NMVS_USERNAME_SUBMITTED');
    } catch (error) {
      setCause((error as Error).message);
      onStep('ERROR');
    }
    void refetch(['profile']);
  }
  switch (step) {
    case 'SELECT_ENV':
      return (
        <Stack align="flex-start">
          <Radio.Group label="Environment" value="1" size="md">
            <Radio value="1" label="Sandbox (Shared-Int-1)" mt={6} />
          </Radio.Group>
          <Button onClick={() => onStep('INITIAL')}>Continue</Button>
        </Stack>
      );
    case 'INITIAL':
    case 'CREATION':
      return (
        <Stack>
          <Text size="sm">
            We will create your user for Shared-Int-1 and send you two mails: one with its credentials, and one with the
            TAN for your client certificate.
          </Text>
          <Group gap="xs">
            <Button loading={step === 'CREATION'} onClick={request}>
              Request username
            </Button>
            <Button variant="default" disabled={step === 'CREATION'} onClick={() => onStep('SELECT_ENV')}>
              Back
            </Button>
          </Group>
        </Stack>
      );
    case 'REQUEST_NMVS_USERNAME_SUBMITTED':
      return (
        <Notice tone="good" title="Request successfully submitted.">
          <Stack align="flex-start" gap="xs">
            Please log in again once the e-mail with your credentials has arrived. You can also continue here, because
            this page updates automatically.
            <Button onClick={() => onStep('DOWNLOAD')}>Continue</Button>
          </Stack>
        </Notice>
      );
    case 'DOWNLOAD':
      return <DownloadStep />;
    case 'ERROR':
      return (
        <Notice tone="bad" title="Failed to create your NMVS username. Please retry later or contact our support.">
          <Stack align="flex-start" gap="xs">
            {cause}
            <Button variant="default" onClick={request}>
              Try again
            </Button>
          </Stack>
        </Notice>
      );
  }
}
