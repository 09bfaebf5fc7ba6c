import { Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { unmetDespiteWaivers } from '../../../domain/checks/waivers.ts';
import { Facts } from '../../ui/Facts.tsx';
import { Loaded } from '../../ui/Loaded.tsx';
import { Panel } from '../../ui/Page.tsx';
import { SubmittedScreenshots } from '../screenshots/SubmittedScreenshots.tsx';
import { RequirementFacts } from '../site/RequirementFacts.tsx';
import { GradeGrid } from './GradeGrid.tsx';
import { CountryAnswers, ProtocolView } from './ProtocolView.tsx';
import { WarningNotices } from './SubmissionWarnings.tsx';
import { StepEvidence, SubmittedChecks } from './SubmittedChecks.tsx';
import type { Submission } from './statuses.tsx';
import { useEvidence } from './use-evidence.ts';

/** What a submission froze, for its reviewer. */
export function SubmittedEvidence({ submission }: { submission: Submission }): ReactNode {
  return (
    <Loaded query={useEvidence(submission.id)}>
      {({ plan, protocol, answers, requirements, interfaceVersions, calls, screenshots, ...warnings }) => (
        <Stack gap="lg">
          <WarningNotices
            {...warnings}
            unmet={unmetDespiteWaivers(submission.grading, warnings.unmet, submission.waivers)}
          />
          <Panel
            title={`Verdicts of submission ${submission.number}`}
            lead="These verdicts come from the sandbox’s log at the time of submission. Open a step to see its request and response."
          >
            <Facts facts={{ 'Interface version in the log': interfaceVersions.join(', ') }} />
            <GradeGrid plan={plan} grading={submission.grading} waivers={submission.waivers}>
              {({ testCase, step }, { nmvsTrxId }) => (
                <StepEvidence
                  submission={submission}
                  calls={calls}
                  testCase={testCase}
                  step={step}
                  nmvsTrxIds={nmvsTrxId ? [nmvsTrxId] : []}
                />
              )}
            </GradeGrid>
          </Panel>
          <Panel title="Checks">
            <SubmittedChecks submission={submission} calls={calls} />
          </Panel>
          {screenshots.length > 0 && (
            <Panel title="Screenshots">
              <SubmittedScreenshots submissionId={submission.id} asReviewer />
            </Panel>
          )}
          {requirements && (
            <Panel title="What the country required" lead="A baseline keeps the requirements that it started under.">
              <RequirementFacts requirements={requirements} />
            </Panel>
          )}
          <Panel title="Protocol">
            {protocol ? (
              <ProtocolView protocol={protocol} />
            ) : (
              <>
                <Text size="sm">
                  The supplier uploaded {submission.fileName}. Download it under Submissions. The portal cannot read
                  this file, so check that it names the same product, version and interface version as this page.
                </Text>
                <CountryAnswers answers={answers} />
              </>
            )}
          </Panel>
        </Stack>
      )}
    </Loaded>
  );
}
