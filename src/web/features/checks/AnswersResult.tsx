import { Group, SimpleGrid, Text } from '@mantine/core';
import { type ReactNode, useEffect } from 'react';
import type { CheckStepGrade } from '../../../domain/checks/check.ts';
import { effectAtCounter } from '../../../domain/checks/counter-effects.ts';
import { describeShown } from '../../../domain/checks/shown-choices.ts';
import { takeLostFocus } from '../../ui/take-lost-focus.ts';
import { Notice } from '../../ui/tones.tsx';
import { StepScreenshots } from '../screenshots/StepScreenshots.tsx';
import { CitedCalls } from './CheckSteps.tsx';
import type { CheckProps } from './check-props.ts';
import classes from './checks.module.css';
import { clearChoicesOfRun } from './saved-choices.ts';
import { VerdictBadge } from './Verdict.tsx';

function Side({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <div>
      <Text size="xs" c="dimmed">
        {title}
      </Text>
      {children}
    </div>
  );
}

function Comparison({ graded }: { graded: CheckStepGrade }): ReactNode {
  const { step, verdict, reported, truth, actual } = graded;
  if (!reported || !truth) return null;
  const hasFailed = verdict === 'FAILED';
  const effect = hasFailed && effectAtCounter(truth.shown, reported.shown);
  return (
    <>
      <SimpleGrid cols={{ base: 1, xs: 2, md: 4 }} verticalSpacing={6}>
        <Group gap="xs" align="flex-start">
          <Text size="sm" fw={700} w={32}>
            {step}
          </Text>
          <VerdictBadge verdict={verdict} />
        </Group>
        <Side title="Your software showed">
          <Text size="sm" fw={600} c={hasFailed ? 'var(--bad)' : undefined}>
            {describeShown(reported)}
          </Text>
        </Side>
        <Side title="The truth">
          <Text size="sm" fw={600}>
            {describeShown(truth)}
          </Text>
        </Side>
        <Side title="The sandbox answered">
          <Text size="sm">{truth.answer}</Text>
          <CitedCalls {...graded} />
        </Side>
      </SimpleGrid>
      {effect && (
        <Text size="sm" className={classes.effect}>
          <b>At a pharmacy’s counter:</b> {effect}
        </Text>
      )}
      {hasFailed && reported.shown === truth.shown && <Text size="sm">{actual}</Text>}
    </>
  );
}

/** Each report beside the truth. It needs no plan, so it can also show what was submitted. */
export function AnswersResult({ packageId, grade, mayChange }: Omit<CheckProps<'ANSWERS'>, 'plan'>): ReactNode {
  const { check, steps } = grade;
  useEffect(() => {
    // Submitted results may be of earlier packs, while another country's baseline still needs the saved choices.
    if (mayChange) clearChoicesOfRun(packageId);
  }, [mayChange, packageId]);
  const wrong = steps.filter(({ verdict }) => verdict !== 'PASSED').map(({ step }) => step);
  return (
    <>
      <div tabIndex={-1} ref={takeLostFocus}>
        {wrong.length === 0 ? (
          <Notice tone="good" title={`Your software showed the truth for all ${steps.length} packs`} />
        ) : (
          <Notice tone="bad" title={`Your software was wrong about ${wrong.length} of ${steps.length} packs`}>
            See {wrong.join(', ')} below. A report is judged only once.
            {mayChange && ' Fix your software, then get new packs and try again.'}
          </Notice>
        )}
      </div>
      <ol className={classes.list} aria-label="Each report beside the truth">
        {steps.map((graded) => (
          <li key={graded.step} className={classes.step} aria-label={graded.step}>
            <Comparison graded={graded} />
            <StepScreenshots packageId={packageId} testCase={check} step={graded.step} mayChange={mayChange} compact />
          </li>
        ))}
      </ol>
    </>
  );
}
