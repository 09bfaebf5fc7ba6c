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
import { AgePackForm, FaultForm, RecallForm, SlowBulksForm } from './condition-forms.tsx';
import { ResetSetButton } from './ResetSetButton.tsx';

function Topic({ title, effect, children }: { title: string; effect: string; children: ReactNode }): ReactNode {
  return (
    <Stack gap="xs">
      <Title order={3}>{title}</Title>
      <Text size="sm">{effect}</Text>
      {children}
    </Stack>
  );
}

function Switch({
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
    <Switch
      label={label}
      isOn={active?.password?.stage === stage}
      start={() => api(conditionRoutes.agePassword, { body: { stage } })}
    />
  );
  const terms = (label: string, stage: 'WAITING' | 'OVERDUE'): ReactNode => (
    <Switch
      label={label}
      isOn={active?.terms?.stage === stage}
      start={() => api(conditionRoutes.publishTerms, { body: { stage } })}
    />
  );
  return (
    <SimpleGrid cols={{ base: 1, md: 3 }} spacing="xl">
      <Topic
        title="Password"
        effect="In its last days, answers carry NMVS_NOTIFY_AU_02. After them, calls get NMVS_FE_AU_11. G445 mends it."
      >
        {password('Bring it into its last days', 'LAST_DAYS')}
        {password('Expire the password', 'EXPIRED')}
      </Topic>
      <Topic
        title="Terms"
        effect="New terms bring NMVS_NOTIFY_PMS_01. Once they are overdue, calls get NMVS_FE_AU_23. G483 mends it."
      >
        {terms('Publish new terms', 'WAITING')}
        {terms('Make new terms overdue', 'OVERDUE')}
      </Topic>
      <Topic
        title="Certificate"
        effect="Every call gets NMVS_FE_PKI_01. A new client certificate, fetched with a new TAN, mends it."
      >
        <Switch
          label="Expire the certificate"
          isOn={active?.certificateExpired}
          start={() => api(conditionRoutes.expireCertificate, {})}
        />
      </Topic>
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
      <Panel title="A bad connection" lead="One fault at a time, for your next calls. Pings count too.">
        <FaultForm />
      </Panel>
      <Panel
        title="Credentials that run out"
        lead="Each lasts until your software mends it, or you end it at the top of the page."
      >
        <Credentials />
      </Panel>
      <Panel title="Packs and bulks">
        <SimpleGrid cols={{ base: 1, md: 3 }} spacing="xl">
          <Topic
            title="Too late to undo"
            effect="A change older than 240 hours stays: its undo gets NMVS_NC_PCK_20. A lock has no limit."
          >
            <AgePackForm />
          </Topic>
          <Topic
            title="Recall"
            effect="The batch’s packs verify as inactive and recalled, and can no longer be dispensed."
          >
            <RecallForm />
          </Topic>
          <Topic title="Slow bulks" effect="Until a new bulk’s time is up, asking for its result gets NMVS_FE_TX_02.">
            <SlowBulksForm />
          </Topic>
        </SimpleGrid>
      </Panel>
      <Panel
        title="Start afresh"
        lead="Put a standard set’s packs back as they were issued, and use the same labels again."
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
      lead="Rehearse the bad days. Conditions apply to your calls alone, are marked in your log, and cannot help a baseline step to pass."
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
