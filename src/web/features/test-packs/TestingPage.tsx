import { Stack, Tabs } from '@mantine/core';
import { useNavigate } from '@tanstack/react-router';
import { type ReactNode, useState } from 'react';
import { testPackRoutes } from '../../../contract/test-packs.ts';
import { tryCallRoutes } from '../../../contract/try-call.ts';
import { useApi } from '../../api/queries.ts';
import { supplierSession } from '../../api/session.ts';
import { useMay, useProfile } from '../../api/use-profile.ts';
import { IfAllowed } from '../../ui/IfAllowed.tsx';
import { Loaded } from '../../ui/Loaded.tsx';
import { ButtonLink } from '../../ui/links.tsx';
import { Page, Panel } from '../../ui/Page.tsx';
import { oneOf, useSearchParams } from '../../ui/search-params.ts';
import { Notice } from '../../ui/tones.tsx';
import { CallDrawer } from '../call-log/CallDrawer.tsx';
import { CallLog } from '../call-log/CallLog.tsx';
import { NoSandboxAccount } from '../credentials/NoSandboxAccount.tsx';
import { Workbench } from '../try-call/Workbench.tsx';
import { ConnectionPanel } from './ConnectionPanel.tsx';
import { CreateSetButton, CreateSetForm } from './CreateSetButton.tsx';
import { isMadeBy } from './own-sets.ts';
import { PackDrawer } from './PackDrawer.tsx';
import { SetPanel } from './SetPanel.tsx';

const VIEWS = { sets: 'Test pack sets', calls: 'All calls', try: 'Try a call', connect: 'Connect' };

export function TestingPage(): ReactNode {
  const [params] = useSearchParams();
  const navigate = useNavigate();
  const profile = useProfile();
  const maySend = useMay(tryCallRoutes.send);
  const views = Object.entries(VIEWS).filter(([view]) => view !== 'try' || maySend || params.view === 'try');
  const sets = useApi(testPackRoutes.list, {});
  // The sets of a pipeline or a colleague come and go, and must not close the set that a person is watching.
  const own = sets.data?.find((set) => isMadeBy(set, supplierSession.last()?.id));
  const openId = params.set ?? (own ?? sets.data?.find(({ madeByToken }) => !madeByToken) ?? sets.data?.[0])?.id;
  const openSet = (set: string): void => void navigate({ to: '.', search: { set }, ignoreBlocker: true });
  const [isTyping, setTyping] = useState(false);
  const firstSet = (
    <Loaded query={profile}>
      {({ nmvs_UserName }) =>
        nmvs_UserName ? (
          <IfAllowed
            route={testPackRoutes.create}
            otherwise={<Notice tone="info">Your company has no test pack sets yet.</Notice>}
          >
            <Panel
              title="Create a test pack set"
              lead="A set contains fictional packs that only your company’s sandbox users can see: ordinary packs, and packs for each kind of error."
            >
              <CreateSetForm onCreated={openSet} onTyping={setTyping} />
            </Panel>
          </IfAllowed>
        ) : (
          <NoSandboxAccount />
        )
      }
    </Loaded>
  );
  return (
    <Page
      title="Test & Fix"
      lead="Create test packs, send them from your software, and watch each call arrive."
      actions={<CreateSetButton sets={sets.data ?? []} onCreated={openSet} />}
    >
      <Tabs
        value={oneOf(Object.keys(VIEWS), params.view) ?? 'sets'}
        onChange={(view) => navigate({ to: '.', search: { view } })}
        keepMounted={false}
      >
        <Tabs.List mb="lg">
          {views.map(([value, label]) => (
            <Tabs.Tab key={value} value={value}>
              {label}
            </Tabs.Tab>
          ))}
        </Tabs.List>
        <Tabs.Panel value="sets">
          <Loaded query={sets}>
            {(list) => (
              <Stack gap="lg">
                {(list.length === 0 || isTyping) && firstSet}
                {list.map((set) => (
                  <SetPanel key={set.id} set={set} isOpen={set.id === openId} />
                ))}
              </Stack>
            )}
          </Loaded>
        </Tabs.Panel>
        <Tabs.Panel value="calls">
          <Panel title="All calls" lead="The calls of all your sandbox users, including pings and refused requests.">
            <CallLog
              firstCall={
                <ButtonLink variant="default" search={{ view: 'connect' }}>
                  Send a first ping
                </ButtonLink>
              }
            />
          </Panel>
        </Tabs.Panel>
        <Tabs.Panel value="try">
          <IfAllowed route={tryCallRoutes.send} otherwise={<Notice tone="info">A viewer cannot send calls.</Notice>}>
            <Loaded query={profile}>
              {({ nmvs_UserName }) => (nmvs_UserName ? <Workbench /> : <NoSandboxAccount />)}
            </Loaded>
          </IfAllowed>
        </Tabs.Panel>
        <Tabs.Panel value="connect">
          <ConnectionPanel />
        </Tabs.Panel>
      </Tabs>
      <CallDrawer />
      <PackDrawer />
    </Page>
  );
}
