import { Button, Group, SimpleGrid, Text } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { conditionRoutes } from '../../../contract/conditions.ts';
import { api } from '../../api/client.ts';
import { refetch } from '../../api/queries.ts';
import type { SandboxUser } from '../../api/use-sandbox-users.ts';
import { TextLink } from '../../ui/links.tsx';
import { ErrorNotice, Status } from '../../ui/tones.tsx';
import { ConditionSection } from './ConditionSection.tsx';
import { useOwnConditions } from './use-own-conditions.ts';

function StartConditionButton({
  label,
  isOn,
  start,
}: {
  label: string;
  isOn: boolean | undefined;
  start(): Promise<unknown>;
}): ReactNode {
  const { mutate, error } = useMutation({ mutationFn: start, onSettled: () => refetch() });
  return (
    <>
      <Group gap="xs">
        <Button variant="default" onClick={() => mutate()}>
          {label}
        </Button>
        {isOn && <Status tone="warn">On</Status>}
      </Group>
      <ErrorNotice error={error} />
    </>
  );
}

export function CredentialConditions({ user }: { user: SandboxUser }): ReactNode {
  const { userId } = user;
  const active = useOwnConditions(userId);
  const password = (label: string, stage: 'LAST_DAYS' | 'EXPIRED'): ReactNode => (
    <StartConditionButton
      label={label}
      isOn={active?.password?.stage === stage}
      start={() => api(conditionRoutes.agePassword, { body: { userId, stage } })}
    />
  );
  const terms = (label: string, stage: 'WAITING' | 'OVERDUE'): ReactNode => (
    <StartConditionButton
      label={label}
      isOn={active?.terms?.stage === stage}
      start={() => api(conditionRoutes.publishTerms, { body: { userId, stage } })}
    />
  );
  const certificate = (label: string, stage: 'RENEWABLE' | 'EXPIRED', isOn: boolean | undefined): ReactNode => (
    <StartConditionButton
      label={label}
      isOn={isOn}
      start={() => api(conditionRoutes.ageCertificate, { body: { userId, stage } })}
    />
  );
  return (
    <SimpleGrid cols={{ base: 1, md: 3 }} spacing="xl">
      <ConditionSection
        title="Password"
        effect="Shortly before the password expires, answers include NMVS_NOTIFY_AU_02. After it expires, calls get NMVS_FE_AU_11. Change the password with G445."
      >
        {password('Make it expire soon', 'LAST_DAYS')}
        {password('Expire the password', 'EXPIRED')}
      </ConditionSection>
      <ConditionSection
        title="Terms"
        effect="When there are new terms, answers include NMVS_NOTIFY_PMS_01. If they are not accepted in time, calls get NMVS_FE_AU_23. Accept the terms with G483."
      >
        {terms('Publish new terms', 'WAITING')}
        {terms('Make new terms overdue', 'OVERDUE')}
      </ConditionSection>
      <ConditionSection
        title="Certificate"
        effect="A renewable certificate expires in 30 days, and G615 fetches the next one without a TAN. After it expires, calls get NMVS_FE_PKI_01, and you need a new TAN."
      >
        {user.certificateExpiresAt ? (
          <>
            {certificate('Make it renewable', 'RENEWABLE', active?.certificateRenewable)}
            {certificate('Expire the certificate', 'EXPIRED', active?.certificateExpired)}
          </>
        ) : (
          <Text size="sm">
            This user has no certificate yet. <TextLink to="/pki">Download it</TextLink>
          </Text>
        )}
      </ConditionSection>
    </SimpleGrid>
  );
}
