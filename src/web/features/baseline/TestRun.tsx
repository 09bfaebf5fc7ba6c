import { Button, Group } from '@mantine/core';
import { type ReactNode, useEffect, useState } from 'react';
import { baselineRoutes } from '../../../contract/baseline.ts';
import { progressOf } from '../../../domain/baseline/progress.ts';
import { refetch, useApi } from '../../api/queries.ts';
import { Loaded } from '../../ui/Loaded.tsx';
import { CallLog } from '../call-log/CallLog.tsx';
import { ChecksPanel } from '../checks/ChecksPanel.tsx';
import { GradeGrid } from './GradeGrid.tsx';
import { StepHelp } from './StepHelp.tsx';
import { packsCanChange, type StatusItem } from './statuses.tsx';

/** Shows the live grid and the log. The log loads when it is first shown, and stays mounted when it is hidden. */
export function TestRun({ item }: { item: StatusItem }): ReactNode {
  const packageId = item.baselineTestPackage.id;
  const [log, setLog] = useState<'unloaded' | 'shown' | 'hidden'>('unloaded');
  const isShown = log === 'shown';
  const graded = useApi(baselineRoutes.grading, { q: { packageId } });
  const passed = graded.data && progressOf(graded.data.grading).passed;
  // Status items also contain verdicts. Refetching them after every call is too expensive, so do it when a step passes.
  useEffect(() => {
    if (passed) void refetch(['baselines']);
  }, [passed]);
  return (
    <>
      <Loaded query={graded}>
        {(run) => (
          <>
            <GradeGrid {...run}>
              {(step, grade) => (
                <StepHelp
                  key={`${step.testCase} ${step.step}`}
                  packageId={packageId}
                  step={step}
                  grade={grade}
                  mayRenew={packsCanChange(item)}
                />
              )}
            </GradeGrid>
            <ChecksPanel
              packageId={packageId}
              plans={run.checks}
              grades={run.grading.checks}
              mayChange={packsCanChange(item)}
            />
          </>
        )}
      </Loaded>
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
