import { Stack, Tabs } from '@mantine/core';
import { IconBarcode } from '@tabler/icons-react';
import { useNavigate } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { conditionRoutes } from '../../../contract/conditions.ts';
import { type SandboxUser, useSandboxUsers } from '../../api/use-sandbox-users.ts';
import { Conditions } from '../../features/conditions/Conditions.tsx';
import { NoSandboxAccount } from '../../features/credentials/NoSandboxAccount.tsx';
import { PipelineTools } from '../../features/pipeline-tools/PipelineTools.tsx';
import { SandboxUsers } from '../../features/sandbox-users/SandboxUsers.tsx';
import { IfAllowed } from '../../ui/IfAllowed.tsx';
import { Loaded } from '../../ui/Loaded.tsx';
import { ButtonLink } from '../../ui/links.tsx';
import { Page } from '../../ui/Page.tsx';
import { oneOf, useSearchParams } from '../../ui/search-params.ts';
import { Notice } from '../../ui/tones.tsx';

const VIEWS = { conditions: 'Conditions', users: 'Users', pipeline: 'Pipeline' };

function WithUsers({ view: View }: { view(props: { users: SandboxUser[] }): ReactNode }): ReactNode {
  return (
    <Stack gap="lg">
      <Loaded query={useSandboxUsers()}>
        {(users) => (users.length > 0 ? <View users={users} /> : <NoSandboxAccount />)}
      </Loaded>
    </Stack>
  );
}

export function SandboxPage(): ReactNode {
  const [params] = useSearchParams();
  const navigate = useNavigate();
  return (
    <Page
      title="Sandbox"
      lead="Simulate failures, manage your sandbox users, and run your tests in a pipeline."
      actions={
        <ButtonLink variant="default" to="/scanner-check" leftSection={<IconBarcode size={16} />}>
          Check a scanner
        </ButtonLink>
      }
    >
      <Tabs
        value={oneOf(Object.keys(VIEWS), params.view) ?? 'conditions'}
        // The chosen user stays chosen, or a look at another tab would turn its conditions into the whole company's.
        onChange={(view) => navigate({ to: '.', search: { view, user: params.user } })}
        keepMounted={false}
      >
        <Tabs.List mb="lg">
          {Object.entries(VIEWS).map(([value, label]) => (
            <Tabs.Tab key={value} value={value}>
              {label}
            </Tabs.Tab>
          ))}
        </Tabs.List>
        <Tabs.Panel value="conditions">
          <IfAllowed
            route={conditionRoutes.setFault}
            otherwise={
              <Notice tone="info">
                Owners and developers simulate failures here. Any that are on are shown at the top of the page.
              </Notice>
            }
          >
            <WithUsers view={Conditions} />
          </IfAllowed>
        </Tabs.Panel>
        <Tabs.Panel value="users">
          <WithUsers view={SandboxUsers} />
        </Tabs.Panel>
        <Tabs.Panel value="pipeline">
          <PipelineTools />
        </Tabs.Panel>
      </Tabs>
    </Page>
  );
}
