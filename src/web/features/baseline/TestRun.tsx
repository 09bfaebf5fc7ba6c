import { Button, Group, Stack, Text, Title } from '@mantine/core';
import { Fragment, type ReactNode, useEffect, useState } from 'react';
import { baselineRoutes } from '../../../contract/baseline.ts';
import type { RouteAnswer } from '../../../contract/route.ts';
import { progressOf } from '../../../domain/baseline/progress.ts';
import type { RunGrading } from '../../../domain/checks/all-checks.ts';
import { formatDateTime } from '../../../domain/time.ts';
import { refetch, useApi } from '../../api/queries.ts';
import { useMay } from '../../api/use-profile.ts';
import { Loaded } from '../../ui/Loaded.tsx';
import { Notice } from '../../ui/tones.tsx';
import { CallLog } from '../call-log/CallLog.tsx';
import { ChecksPanel } from '../checks/ChecksPanel.tsx';
import { OwnBaselineConversation } from '../conversation/conversations.tsx';
import { ShownSubmission } from '../screenshots/use-screenshots.ts';
import { GradeGrid } from './GradeGrid.tsx';
import { StepHelp } from './StepHelp.tsx';
import { packsCanChange, type StatusItem } from './statuses.tsx';
import { useKeptChecks } from './use-kept-checks.ts';

interface Props {
  packageId: string;
  /** The baseline that the run belongs to. A practice run has none. */
  item?: StatusItem;
}

function Verdicts({ packageId, item, run }: Props & { run: RouteAnswer<typeof baselineRoutes.grading> }): ReactNode {
  const submitted = item && !packsCanChange(item) ? item.submissions[0] : undefined;
  const { grading } = submitted ?? run;
  const shared = { packageId, mayChange: useMay(baselineRoutes.renewCase) && !submitted };
  const keptFor = useKeptChecks(item);
  return (
    <ShownSubmission value={submitted?.id}>
      {submitted && (
        <Notice tone="info">
          These are the verdicts that you submitted on {formatDateTime(submitted.submittedAt)}. Later calls do not
          change them.
        </Notice>
      )}
      <Title order={3}>Test cases</Title>
      <GradeGrid plan={run.plan} grading={grading}>
        {(step, grade) => (
          <Fragment key={`${step.testCase} ${step.step}`}>
            <StepHelp {...shared} step={step} grade={grade} />
            {item && item.submissions.length > 0 && (
              <>
                <Title order={3} className="ruled">
                  Conversation with the reviewer
                </Title>
                <OwnBaselineConversation id={item.id} place={{ testCase: step.testCase, step: step.step }} />
              </>
            )}
          </Fragment>
        )}
      </GradeGrid>
      <Stack gap={2}>
        <Title order={3}>Checks</Title>
        <Text size="sm" c="dimmed">
          {grading.checks.length > 0
            ? 'The test cases show that your software sends the right calls. The checks show what it does with answers, labels, failures and its credentials.'
            : item
              ? 'This baseline was started before the checks existed, so they are not part of it.'
              : 'This practice run has no checks.'}
        </Text>
      </Stack>
      <ChecksPanel {...shared} plans={submitted ? undefined : run.checks} grades={grading.checks} keptFor={keptFor} />
    </ShownSubmission>
  );
}

/** The log loads when it is first shown, and stays mounted when it is hidden. */
function RunLog({ packageId }: Props): ReactNode {
  const [log, setLog] = useState<'unloaded' | 'shown' | 'hidden'>('unloaded');
  const isShown = log === 'shown';
  return (
    <>
      <Group>
        <Button
          variant="default"
          size="xs"
          aria-expanded={isShown}
          onClick={() => setLog(isShown ? 'hidden' : 'shown')}
        >
          {isShown ? 'Hide test run' : 'Show test run'}
        </Button>
      </Group>
      {log !== 'unloaded' && (
        <div hidden={!isShown}>
          <CallLog packageId={packageId} isBaseline firstCall={null} />
        </div>
      )}
    </>
  );
}

/** Empty until a step of a test case has passed or a check has a verdict. */
function summaryOf(grading: RunGrading): string {
  const decided = grading.checks.filter(({ verdict }) => verdict !== 'INCOMPLETE');
  return [progressOf(grading).passed || '', ...decided.map(({ check, verdict }) => check + verdict)].join('');
}

/** Shows the test cases, the checks and the log of a baseline's run or a practice run, and keeps them up to date. */
export function TestRun(props: Props): ReactNode {
  const graded = useApi(baselineRoutes.grading, { q: { packageId: props.packageId } });
  const summary = graded.data && summaryOf(graded.data.grading);
  // Status items also contain verdicts. Refetching them after every call is too expensive.
  useEffect(() => {
    if (summary) void refetch(['baselines']);
  }, [summary]);
  return (
    <>
      <Loaded query={graded}>{(run) => <Verdicts {...props} run={run} />}</Loaded>
      <RunLog {...props} />
    </>
  );
}
