import { Group, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import type { CheckGrade, CheckStepGrade } from '../../../domain/checks/check.ts';
import { TextLink } from '../../ui/links.tsx';
import { StepScreenshots } from '../screenshots/StepScreenshots.tsx';
import classes from './checks.module.css';
import { VerdictBadge } from './Verdict.tsx';

/** Links that open each call in the drawer. */
export function CitedCalls({ step, nmvsTrxIds }: CheckStepGrade): ReactNode {
  if (nmvsTrxIds.length === 0) return null;
  return (
    <Group gap="4px 16px" fz="sm">
      {nmvsTrxIds.map((trx, index) => (
        <TextLink key={trx} search={{ trx }}>
          {nmvsTrxIds.length === 1 ? `Show the call of ${step}` : `Show call ${index + 1} of ${step}`}
        </TextLink>
      ))}
    </Group>
  );
}

interface Props {
  packageId: string;
  grade: CheckGrade;
  mayChange: boolean;
  /** What the tester needs for a step, such as its packs. */
  children?(step: CheckStepGrade): ReactNode;
}

/** Each step of a check with its verdict, what happened, the calls that prove it, and its screenshots. */
export function CheckSteps({ packageId, grade: { check, steps }, mayChange, children }: Props): ReactNode {
  return (
    <ol className={classes.list} aria-label={`Steps of ${check}`}>
      {steps.map((graded) => (
        <li key={graded.step} className={classes.step} aria-label={graded.step}>
          <Group gap="xs" align="baseline">
            <Text size="sm" flex="1 1 260px">
              <b>{graded.step}</b> {graded.instruction}
            </Text>
            <VerdictBadge {...graded} />
          </Group>
          {graded.actual && (
            <Text size="sm" c={graded.verdict === 'FAILED' ? 'var(--bad)' : 'dimmed'}>
              {graded.actual}
            </Text>
          )}
          <CitedCalls {...graded} />
          {children?.(graded)}
          <StepScreenshots packageId={packageId} testCase={check} step={graded.step} mayChange={mayChange} compact />
        </li>
      ))}
    </ol>
  );
}
