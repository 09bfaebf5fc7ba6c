import { Group, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import type { CheckGrade, CheckStepGrade } from '../../../domain/checks/check.ts';
import { CHECKS_INTRO, describeProgress, NO_CHECKS } from '../../../domain/checks/describe-checks.ts';
import { CHECK_TITLES } from '../../../domain/checks/names.ts';
import { describeShown } from '../../../domain/checks/shown-choices.ts';
import { covers, type Place } from '../../../domain/checks/waivers.ts';
import { type Column, DataTable } from '../../ui/DataTable.tsx';
import { Status } from '../../ui/tones.tsx';
import { VerdictBadge } from '../checks/Verdict.tsx';

interface Props {
  checks: CheckGrade[];
  waivers?: Place[];
  /** Replaces the name of a step, for example by a link to its details. */
  stepName?(grade: CheckGrade, step: CheckStepGrade): ReactNode;
}

const REPORT_BESIDE_TRUTH: Column<CheckStepGrade>[] = [
  { header: 'Software showed', cell: ({ reported }) => reported && describeShown(reported) },
  { header: 'Truth', cell: ({ truth }) => truth && describeShown(truth) },
];

const TASK_AND_RESULT: Column<CheckStepGrade>[] = [
  { header: 'Task', cell: ({ instruction }) => instruction },
  { header: 'What happened', cell: ({ actual }) => actual ?? '–' },
];

function Check({ grade, waivers = [], stepName }: { grade: CheckGrade } & Omit<Props, 'checks'>): ReactNode {
  const { check, verdict, steps } = grade;
  const isReported = steps.some(({ reported }) => reported);
  const waiverOf = (step?: string): ReactNode =>
    waivers.some((waiver) => covers(waiver, { testCase: check, step })) && <Status tone="warn">Waived</Status>;
  return (
    <details className="ruled" open={verdict === 'FAILED'}>
      <summary>
        <b>{check}</b>: {CHECK_TITLES[check].claim} <VerdictBadge verdict={verdict} /> {waiverOf()}
        <Text component="span" display="block" size="sm" c="dimmed">
          {describeProgress(grade)}
        </Text>
      </summary>
      <DataTable
        label={`Steps of ${check}`}
        narrow
        rows={steps}
        rowKey={({ step }) => step}
        columns={[
          { header: 'Step', fit: true, cell: (step) => stepName?.(grade, step) ?? step.step },
          ...(isReported ? REPORT_BESIDE_TRUTH : TASK_AND_RESULT),
          {
            header: 'Verdict',
            fit: true,
            cell: (step) => (
              <Group gap={4}>
                <VerdictBadge {...step} />
                {step.verdict !== 'PASSED' && waiverOf(step.step)}
              </Group>
            ),
          },
        ]}
      />
    </details>
  );
}

/** The verdicts of a run's checks, read-only. A failed check starts open. */
export function ChecksSummary({ checks, ...shared }: Props): ReactNode {
  return (
    <Stack gap="sm">
      <Text size="sm" c="dimmed">
        {checks.length > 0 ? CHECKS_INTRO : NO_CHECKS}
      </Text>
      {checks.map((grade) => (
        <Check key={grade.check} grade={grade} {...shared} />
      ))}
    </Stack>
  );
}
