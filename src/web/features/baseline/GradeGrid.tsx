import { Group, Progress, Stack, Text, UnstyledButton } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Grading, StepGrade } from '../../../domain/baseline/grade.ts';
import type { Plan, PlanStep } from '../../../domain/baseline/plan.ts';
import { progressOf } from '../../../domain/baseline/progress.ts';
import { covers, type Place } from '../../../domain/checks/waivers.ts';
import { findOperation } from '../../../domain/operations.ts';
import { Facts } from '../../ui/Facts.tsx';
import { useSearchParams } from '../../ui/search-params.ts';
import { TONE_ICONS } from '../../ui/tones.tsx';
import { describeOperation } from '../call-log/describe-operation.ts';
import { VERDICTS, VerdictBadge } from '../checks/Verdict.tsx';
import classes from './grid.module.css';
import { StepDrawer } from './StepDrawer.tsx';

interface Props {
  plan: Plan;
  grading: Grading;
  waivers?: Place[];
  /** Extra content for the open step, shown below the expected and actual results. */
  children(step: PlanStep, grade: StepGrade): ReactNode;
}

function OpenStep({ plan, grading, children }: Props): ReactNode {
  const [params] = useSearchParams();
  const step = plan.find(({ testCase, step: name }) => `${testCase}-${name}` === params.step);
  const grade = grading.cases
    .find(({ testCase }) => testCase === step?.testCase)
    ?.steps.find((graded) => graded.step === step?.step);
  // This drawer is hidden while the drawer of a call or a pack is open.
  if (!step || !grade || params.trx || params.pack) return null;
  return (
    <StepDrawer title={`${step.testCase} ${step.step}: ${step.instruction}`}>
      <Facts
        facts={{
          Verdict: <VerdictBadge {...grade} />,
          Send: describeOperation(step.operation),
          Expected: step.expected,
          Actual: grade.actual,
        }}
      />
      {children(step, grade)}
    </StepDrawer>
  );
}

/** Shows one row for each test case, with a button for each step that opens the step's details. */
export function GradeGrid(props: Props): ReactNode {
  const [, setParams] = useSearchParams();
  const { grading, waivers = [] } = props;
  const { passed, total, text } = progressOf(grading);
  return (
    <Stack gap="sm">
      <Group gap="sm">
        <VerdictBadge {...grading} />
        <Text size="sm" role="status">
          {text}
        </Text>
        <Progress flex="1 1 160px" value={(100 * passed) / total} aria-label="Steps passed" />
      </Group>
      <ul className={classes.grid} aria-label="Test cases and their steps">
        {grading.cases.map(({ testCase, steps }) => (
          <li key={testCase} className={classes.row}>
            <span className={classes.name}>
              <code>
                <b>{testCase}</b>
              </code>{' '}
              {findOperation(testCase)?.title}
            </span>
            <span className={classes.steps}>
              {steps.map(({ step, verdict }) => {
                const { tone, label } = VERDICTS[verdict];
                const IconComponent = TONE_ICONS[tone];
                const isWaived = waivers.some((waiver) => covers(waiver, { testCase, step }));
                return (
                  <UnstyledButton
                    key={step}
                    className={classes.step}
                    fz="sm"
                    data-tone={tone}
                    title={label}
                    aria-label={`${testCase} ${step}: ${label}${isWaived ? ', waived' : ''}`}
                    onClick={() => setParams({ step: `${testCase}-${step}` })}
                  >
                    <IconComponent size={16} aria-hidden />
                    {isWaived ? `${step} waived` : step}
                  </UnstyledButton>
                );
              })}
            </span>
          </li>
        ))}
      </ul>
      <OpenStep {...props} />
    </Stack>
  );
}
