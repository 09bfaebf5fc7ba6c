import { Title } from '@mantine/core';
import { Fragment, type ReactNode } from 'react';
import type { CheckGrade, CheckStepGrade } from '../../../domain/checks/check.ts';
import { effectAtCounter } from '../../../domain/checks/counter-effects.ts';
import { describeShown } from '../../../domain/checks/shown-choices.ts';
import { Facts } from '../../ui/Facts.tsx';
import { TextLink } from '../../ui/links.tsx';
import { useSearchParams } from '../../ui/search-params.ts';
import { CallDetails } from '../call-log/CallDetails.tsx';
import type { LoggedCall } from '../call-log/logged-call.ts';
import { VerdictBadge } from '../checks/Verdict.tsx';
import { SubmittedScreenshots } from '../screenshots/SubmittedScreenshots.tsx';
import { ChecksSummary } from './ChecksSummary.tsx';
import { StepDrawer } from './StepDrawer.tsx';
import { StepReview } from './StepReview.tsx';
import type { Submission } from './statuses.tsx';

interface Props {
  submission: Submission;
  calls: LoggedCall[];
}

const keyOf = ({ check }: CheckGrade, { step }: CheckStepGrade): string => `${check}-${step}`;

/** The screenshots and the calls that a submission holds for one step of a test case or a check, and its review. */
export function StepEvidence({
  submission,
  calls,
  testCase,
  step,
  nmvsTrxIds,
}: Props & { testCase: string; step: string; nmvsTrxIds: string[] }): ReactNode {
  const cited = calls.filter(({ nmvsTrxId }) => nmvsTrxIds.includes(nmvsTrxId));
  return (
    <>
      <SubmittedScreenshots submissionId={submission.id} asReviewer testCase={testCase} step={step} />
      {cited.map((call, index) => (
        <Fragment key={call.nmvsTrxId}>
          <Title order={3}>
            {cited.length === 1 ? 'The call' : `Call ${index + 1} of ${cited.length}: ${call.businessProcessId}`}
          </Title>
          <CallDetails call={call} />
        </Fragment>
      ))}
      <StepReview key={`${testCase} ${step}`} submission={submission} place={{ testCase, step }} />
    </>
  );
}

function OpenStep(props: Props): ReactNode {
  const [params] = useSearchParams();
  const open = props.submission.grading.checks
    .flatMap((grade) => grade.steps.map((step) => ({ ...step, check: grade.check, key: keyOf(grade, step) })))
    .find(({ key }) => key === params.step);
  if (!open) return null;
  const { check, step, verdict, instruction, actual, reported, truth, nmvsTrxIds } = open;
  return (
    <StepDrawer title={`${check} ${step}`}>
      <Facts
        facts={{
          Verdict: <VerdictBadge {...open} />,
          Task: instruction,
          'Software showed': reported && describeShown(reported),
          Truth: truth && describeShown(truth),
          'What happened': actual,
          'At a pharmacy’s counter':
            verdict === 'FAILED' && reported && truth && effectAtCounter(truth.shown, reported.shown),
        }}
      />
      <StepEvidence {...props} testCase={check} step={step} nmvsTrxIds={nmvsTrxIds} />
    </StepDrawer>
  );
}

/** The checks of a submission for its reviewer. Each step opens with its screenshots and calls. */
export function SubmittedChecks(props: Props): ReactNode {
  return (
    <>
      <ChecksSummary
        checks={props.submission.grading.checks}
        waivers={props.submission.waivers}
        stepName={(grade, step) => <TextLink search={{ step: keyOf(grade, step) }}>Open {step.step}</TextLink>}
      />
      <OpenStep {...props} />
    </>
  );
}
