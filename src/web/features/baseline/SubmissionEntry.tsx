import { Group, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { baselineRoutes, SCAN_RESULT, SCAN_TIME } from '../../../contract/baseline.ts';
import { baselineReviewRoutes } from '../../../contract/baseline-review.ts';
import { progressOf } from '../../../domain/baseline/progress.ts';
import { describePassedChecks } from '../../../domain/checks/describe-checks.ts';
import { formatDateTime } from '../../../domain/time.ts';
import { fetchFile } from '../../api/client.ts';
import { SaveFileButton } from '../../ui/SaveFileButton.tsx';
import { SaveScannedFileButton } from '../../ui/SaveScannedFileButton.tsx';
import { Status } from '../../ui/tones.tsx';
import { AuditDownload } from './AuditDownload.tsx';
import { OUTCOME_LABELS, type Submission } from './statuses.tsx';
import { WaiverList } from './Waivers.tsx';

function Files({
  submission: { id, number, fileName, flagged },
  asReviewer,
}: {
  submission: Submission;
  asReviewer?: boolean;
}): ReactNode {
  const routes = asReviewer ? baselineReviewRoutes : baselineRoutes;
  const params = { id };
  return (
    <Group gap={6}>
      <SaveScannedFileButton
        name={fileName}
        flagged={flagged}
        load={(query) => fetchFile(routes.protocolFile, { params, query })}
      >
        Download protocol
      </SaveScannedFileButton>
      <SaveFileButton name={`baseline-evidence-${number}.json`} load={() => fetchFile(routes.evidence, { params })}>
        Download evidence
      </SaveFileButton>
    </Group>
  );
}

export function SubmissionEntry({
  submission,
  asReviewer,
  isOpen,
  children,
}: {
  submission: Submission;
  asReviewer?: boolean;
  /** The reviewer can still change its waivers. */
  isOpen?: boolean;
  children?: ReactNode;
}): ReactNode {
  const { number, kind, fileName, flagged, scanLabels, submittedAt, grading, decisions } = submission;
  const scanTime = scanLabels?.[SCAN_TIME];
  return (
    <Stack component="article" aria-label={`Submission ${number}`} gap={6} className="ruled">
      <Text size="sm" fw={600} c={flagged ? 'var(--bad)' : undefined}>
        Submission {number}: {kind === 'ONLINE' ? 'online protocol' : fileName}
      </Text>
      <Text size="sm" c="dimmed">
        By {submission.submittedBy}, {formatDateTime(submittedAt)}, with {progressOf(grading).text}. Checks:{' '}
        {describePassedChecks(grading.checks)}.
      </Text>
      {scanLabels && (
        <Text size="sm" c={flagged ? 'var(--bad)' : 'dimmed'}>
          {SCAN_RESULT}: {scanLabels[SCAN_RESULT]}.
          {scanTime && ` ${SCAN_TIME}: ${formatDateTime(scanTime, { timeZone: 'UTC' })}.`}
          {flagged && ' The file is kept and reviewed manually.'}
        </Text>
      )}
      <WaiverList submission={submission} mayWithdraw={isOpen} />
      {decisions.map(({ outcome, message, decidedBy, decidedAt }) => (
        <Text key={outcome} component="div" size="sm" style={{ whiteSpace: 'pre-line', overflowWrap: 'anywhere' }}>
          <Status tone={outcome === 'CERTIFIED' ? 'good' : 'bad'}>{OUTCOME_LABELS[outcome]}</Status> by {decidedBy},{' '}
          {formatDateTime(decidedAt)}
          {message && `\n“${message}”`}
        </Text>
      ))}
      <Files submission={submission} asReviewer={asReviewer} />
      <AuditDownload submission={submission} asReviewer={asReviewer} />
      {children}
    </Stack>
  );
}
