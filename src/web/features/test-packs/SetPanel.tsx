import { Group, Tabs, Text } from '@mantine/core';
import { IconChevronDown, IconChevronUp } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import type { RouteAnswer } from '../../../contract/route.ts';
import { testPackRoutes } from '../../../contract/test-packs.ts';
import { formatCount } from '../../../domain/format-count.ts';
import { formatDateTime } from '../../../domain/time.ts';
import { api } from '../../api/client.ts';
import { useDownloadUrl } from '../../api/download-links.ts';
import { ConfirmButton } from '../../ui/dialogs.tsx';
import { IfAllowed } from '../../ui/IfAllowed.tsx';
import { ButtonLink } from '../../ui/links.tsx';
import { Panel } from '../../ui/Page.tsx';
import { oneOf, useSearchParams } from '../../ui/search-params.ts';
import { Status } from '../../ui/tones.tsx';
import { CallLog } from '../call-log/CallLog.tsx';
import { NO_FILTERS } from '../call-log/LogFilters.tsx';
import { SetSummary } from '../call-log/SetSummary.tsx';
import { ResetSetButton } from '../conditions/ResetSetButton.tsx';
import { DownloadButtons } from './DownloadButtons.tsx';
import { PackList } from './PackList.tsx';

const DEFAULT_VIEW = { ...NO_FILTERS, tab: undefined, scenario: undefined, serial: undefined };

export function SetPanel({
  set,
  isOpen,
}: {
  set: RouteAnswer<typeof testPackRoutes.create>;
  isOpen: boolean;
}): ReactNode {
  const downloadUrl = useDownloadUrl(testPackRoutes.download);
  const [{ tab }, setParams] = useSearchParams();
  const params = { id: set.id };
  const summary = `${set.productName} ${set.productVersion} · ${formatCount(set.totalPacks)} packs · created ${formatDateTime(set.createdAt)}`;
  return (
    <Panel
      title={set.testCaseName}
      lead={summary}
      actions={<DownloadButtons pdfLabel="PDF labels" urlOf={(format) => downloadUrl({ params, query: { format } })} />}
    >
      {set.testCaseDescription && (
        <Text size="sm" style={{ whiteSpace: 'pre-line' }}>
          {set.testCaseDescription}
        </Text>
      )}
      <Group gap="xs">
        <ButtonLink
          variant="default"
          size="xs"
          search={{ ...DEFAULT_VIEW, set: isOpen ? 'none' : set.id }}
          rightSection={isOpen ? <IconChevronUp size={14} /> : <IconChevronDown size={14} />}
        >
          {isOpen ? 'Hide test run' : 'Show test run'}
        </ButtonLink>
        {!set.downloadedAt && <Status tone="idle">Not downloaded yet</Status>}
        <IfAllowed route={testPackRoutes.remove}>
          <Group gap={0} ml="auto">
            <ResetSetButton set={set} variant="subtle" />
            <ConfirmButton
              label="Delete"
              variant="subtle"
              size="xs"
              title={`Delete ${set.testCaseName}?`}
              consequence="The packs of this set will be deleted from the sandbox. Its calls remain under “All calls”."
              action={() => api(testPackRoutes.remove, { params })}
            />
          </Group>
        </IfAllowed>
      </Group>
      {isOpen && (
        <Tabs
          value={oneOf(['summary', 'packs'], tab) ?? 'log'}
          onChange={(next) => setParams({ ...DEFAULT_VIEW, set: set.id, tab: next ?? undefined })}
          keepMounted={false}
        >
          <Tabs.List mb="md">
            <Tabs.Tab value="log">Log</Tabs.Tab>
            <Tabs.Tab value="summary">Summary</Tabs.Tab>
            <Tabs.Tab value="packs">Packs</Tabs.Tab>
          </Tabs.List>
          <Tabs.Panel value="log">
            <CallLog
              packageId={set.id}
              firstCall={
                <ButtonLink variant="default" search={{ tab: 'packs' }}>
                  Pick a pack and send its request
                </ButtonLink>
              }
            />
          </Tabs.Panel>
          <Tabs.Panel value="summary">
            <SetSummary packageId={set.id} />
          </Tabs.Panel>
          <Tabs.Panel value="packs">
            <PackList packageId={set.id} setName={set.testCaseName} />
          </Tabs.Panel>
        </Tabs>
      )}
    </Panel>
  );
}
