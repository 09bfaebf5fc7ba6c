import { Button, Group, SimpleGrid, Stack, Text, Title } from '@mantine/core';
import { IconBarcode } from '@tabler/icons-react';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { conditionRoutes } from '../../../contract/conditions.ts';
import { testPackRoutes } from '../../../contract/test-packs.ts';
import { formatCount } from '../../../domain/format-count.ts';
import { api } from '../../api/client.ts';
import { refetch, useApi } from '../../api/queries.ts';
import { useProfile } from '../../api/use-profile.ts';
import { DataTable } from '../../ui/DataTable.tsx';
import { Loaded } from '../../ui/Loaded.tsx';
import { ButtonLink, TextLink } from '../../ui/links.tsx';
import { Page, Panel } from '../../ui/Page.tsx';
import { ErrorNotice, Status } from '../../ui/tones.tsx';
import { NoSandboxAccount } from '../credentials/NoSandboxAccount.tsx';
import { FaultForm, RecallForm, SlowBulksForm, UndoLimitForm } from './condition-forms.tsx';
import { ResetSetButton } from './ResetSetButton.tsx';

function ConditionSection({
  title,
  effect,
  children,
}: {
  title: string;
  effect: string;
  children: ReactNode;
}): ReactNode {
  return (
    <Stack gap="xs">
      <Title order={3}>{title}</Title>
      <Text size="sm">{effect}</Text>
      {children}
    </Stack>
  );
}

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

function Credentials(): ReactNode {
  const { data: active } = useApi(conditionRoutes.active, {});
  const password = (label: string, stage: 'LAST_DAYS' | 'EXPIRED'): ReactNode => (
    <StartConditionButton
      label={label}
      isOn={active?.password?.stage === stage}
      start={() => api(conditionRoutes.agePassword, { body: { stage } })}
    />
  );
  const terms = (label: string, stage: 'WAITING' | 'OVERDUE'): ReactNode => (
    <StartConditionButton
      label={label}
      isOn={active?.terms?.stage === stage}
      start={() => api(conditionRoutes.publishTerms, { body: { stage } })}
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
        effect="Every call gets NMVS_FE_PKI_01. Request a new TAN, and use it to download a new client certificate."
      >
        <StartConditionButton
          label="Expire the certificate"
          isOn={active?.certificateExpired}
          start={() => api(conditionRoutes.ageCertificate, { body: {} })}
        />
      </ConditionSection>
    </SimpleGrid>
  );
}

function Sets(): ReactNode {
  return (
    <Loaded query={useApi(testPackRoutes.list, {})}>
      {(sets) =>
        sets.length === 0 ? (
          <Text size="sm">
            You have no standard set. <TextLink to="/portal/testing">Create one</TextLink>
          </Text>
        ) : (
          <DataTable
            label="Standard sets"
            rows={sets}
            rowKey={({ id }) => id}
            columns={[
              {
                header: 'Set',
                cell: ({ id, testCaseName }) => (
                  <TextLink to="/portal/testing" search={{ set: id, tab: 'packs' }}>
                    {testCaseName}
                  </TextLink>
                ),
              },
              { header: 'Packs', fit: true, cell: ({ totalPacks }) => formatCount(totalPacks) },
              { header: 'Action', fit: true, cell: (set) => <ResetSetButton set={set} /> },
            ]}
          />
        )
      }
    </Loaded>
  );
}

function Conditions(): ReactNode {
  return (
    <>
      <Panel
        title="Connection problems"
        lead="The fault applies to your next calls, including pings. Only one fault can be on at a time."
      >
        <FaultForm />
      </Panel>
      <Panel
        title="Expiring credentials"
        lead="Each condition lasts until your software fixes it, or until you end it at the top of the page."
      >
        <Credentials />
      </Panel>
      <Panel title="Packs and bulks">
        <SimpleGrid cols={{ base: 1, md: 3 }} spacing="xl">
          <ConditionSection
            title="Too late to undo"
            effect="A change that is older than 240 hours cannot be undone: the undo call gets NMVS_NC_PCK_20. This limit does not apply to locked packs."
          >
            <UndoLimitForm />
          </ConditionSection>
          <ConditionSection
            title="Recall"
            effect="The packs of the batch are reported as inactive and recalled, and cannot be dispensed."
          >
            <RecallForm />
          </ConditionSection>
          <ConditionSection
            title="Slow bulks"
            effect="The result of each new bulk is delayed. Until it is ready, a request for the result gets NMVS_FE_TX_02."
          >
            <SlowBulksForm />
          </ConditionSection>
        </SimpleGrid>
      </Panel>
      <Panel
        title="Reset test packs"
        lead="Return the packs of a standard set to their original state, so that you can use the same labels again."
      >
        <Sets />
      </Panel>
    </>
  );
}

export function SandboxPage(): ReactNode {
  return (
    <Page
      title="Sandbox"
      lead="Simulate failures. A condition is a simulated failure that you switch on. It applies only to your calls, is marked in your log, and cannot help a baseline step to pass."
      actions={
        <ButtonLink variant="default" to="/scanner-check" leftSection={<IconBarcode size={16} />}>
          Check a scanner
        </ButtonLink>
      }
    >
      <Loaded query={useProfile()}>
        {({ nmvs_UserName }) => (nmvs_UserName ? <Conditions /> : <NoSandboxAccount />)}
      </Loaded>
    </Page>
  );
}
