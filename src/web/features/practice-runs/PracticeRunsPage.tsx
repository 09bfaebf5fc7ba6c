import { Group, Text } from '@mantine/core';
import { IconRepeat } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { baselineRoutes } from '../../../contract/baseline.ts';
import { practiceRunRoutes } from '../../../contract/practice-runs.ts';
import { CHECK_TITLES } from '../../../domain/checks/names.ts';
import { formatCount } from '../../../domain/format-count.ts';
import { QUOTAS } from '../../../domain/retention.ts';
import { formatDateTime } from '../../../domain/time.ts';
import { KEEP_ROWS, useApi } from '../../api/queries.ts';
import { Captioned } from '../../ui/Captioned.tsx';
import { type Column, DataTable } from '../../ui/DataTable.tsx';
import { IfAllowed } from '../../ui/IfAllowed.tsx';
import { Empty } from '../../ui/Loaded.tsx';
import { TextLink } from '../../ui/links.tsx';
import { Page, Panel } from '../../ui/Page.tsx';
import { PagedList } from '../../ui/PagedList.tsx';
import { pageNumber, useSearchParams } from '../../ui/search-params.ts';
import { Status } from '../../ui/tones.tsx';
import { VERDICTS } from '../checks/Verdict.tsx';
import { type PracticeRun, starterOf } from './practice-run.ts';
import { RunVerdict } from './RunVerdict.tsx';
import { StartPracticeButton } from './StartPracticeButton.tsx';

function Checks({ checks: all, promotedAt }: PracticeRun): ReactNode {
  // A baseline gets every check, and the practice run did not ask for those that are still open.
  const checks = all.filter(({ verdict }) => !promotedAt || verdict === 'PASSED');
  if (checks.length === 0) return <Text size="sm">None</Text>;
  return (
    <Group gap={4}>
      {checks.map(({ check, verdict }) => (
        <Status key={check} tone={VERDICTS[verdict].tone}>
          {CHECK_TITLES[check].title}: {VERDICTS[verdict].label.toLowerCase()}
        </Status>
      ))}
    </Group>
  );
}

const COLUMNS: Column<PracticeRun>[] = [
  {
    header: 'Run',
    cell: (run) => (
      <Captioned caption={run.testCaseName}>
        <TextLink to={`/portal/practice-runs/${run.id}`}>
          {run.productName} {run.productVersion}
        </TextLink>
      </Captioned>
    ),
  },
  {
    header: 'Verdict',
    fit: true,
    cell: (run) => (
      <Captioned caption={`${run.passedSteps} of ${run.totalSteps} steps passed`}>
        <RunVerdict run={run} />
      </Captioned>
    ),
  },
  { header: 'Checks', cell: (run) => <Checks {...run} /> },
  {
    header: 'Started',
    fit: true,
    cell: (run) => <Captioned caption={`by ${starterOf(run)}`}>{formatDateTime(run.createdAt)}</Captioned>,
  },
];

export function PracticeRunsPage(): ReactNode {
  const [params] = useSearchParams();
  const query = useApi(practiceRunRoutes.list, { query: { page: String(pageNumber(params.page)) } }, KEEP_ROWS);
  const empty = (
    <Empty icon={IconRepeat} title="No practice runs yet">
      Start one here, or from a pipeline with <TextLink to="/portal/sandbox">the tools on the Sandbox page</TextLink>.
    </Empty>
  );
  return (
    <Page
      above={<TextLink to="/portal/baseline-testing">Back to Baseline Testing</TextLink>}
      title="Practice runs"
      lead="A practice run is graded like a baseline, but nobody reviews it. Open one that has passed to make it the baseline of its version."
      actions={
        <IfAllowed route={baselineRoutes.create}>
          <StartPracticeButton />
        </IfAllowed>
      }
    >
      <Panel title="Your runs" lead={`The portal keeps the newest ${formatCount(QUOTAS.unsubmittedRuns)}.`}>
        <PagedList query={query} empty={empty}>
          {(runs) => <DataTable label="Practice runs" rows={runs} rowKey={({ id }) => id} columns={COLUMNS} />}
        </PagedList>
      </Panel>
    </Page>
  );
}
