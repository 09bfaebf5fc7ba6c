import { Grid, Group, Stack, Text } from '@mantine/core';
import { useParams } from '@tanstack/react-router';
import { type ReactNode, useState } from 'react';
import { baselineReviewRoutes } from '../../../contract/baseline-review.ts';
import type { RouteAnswer } from '../../../contract/route.ts';
import { staffRoutes } from '../../../contract/staff.ts';
import { useApi } from '../../api/queries.ts';
import { DialogButton } from '../../ui/dialogs.tsx';
import { Loaded } from '../../ui/Loaded.tsx';
import { ButtonLink, TextLink } from '../../ui/links.tsx';
import { Page, Panel } from '../../ui/Page.tsx';
import { QueueLink } from '../../ui/ReviewQueue.tsx';
import { useSearchParams } from '../../ui/search-params.ts';
import { Notice } from '../../ui/tones.tsx';
import { Assignee } from '../assignments/Assignee.tsx';
import { ReviewedBaselineConversation } from '../conversation/conversations.tsx';
import { WaitingBadge } from '../conversation/WaitingBadge.tsx';
import { BaselineDecisionForm } from './BaselineDecisionForm.tsx';
import { RevokeForm } from './RevokeForm.tsx';
import { SubmissionEntry } from './SubmissionEntry.tsx';
import { SubmittedEvidence } from './SubmittedEvidence.tsx';
import { CertificationBadge, type Submission } from './statuses.tsx';

type Baseline = RouteAnswer<typeof baselineReviewRoutes.one>;

function Review({ baseline: { id, status, submissions } }: { baseline: Baseline }): ReactNode {
  const [params] = useSearchParams();
  const me = useApi(staffRoutes.me, {}).data;
  const [newest] = submissions;
  // A submission that arrives later does not replace the one that the reviewer is reading.
  const [opened, setOpened] = useState(newest?.number);
  if (opened === undefined && newest) setOpened(newest.number);
  const numbered = (wanted: number | undefined): Submission | undefined =>
    submissions.find(({ number }) => number === wanted);
  const shown = numbered(Number(params.submission)) ?? numbered(opened);
  const isInReview = status === 'CERTIFICATION_REQUESTED';
  return (
    <Grid gap="lg">
      <Grid.Col span={{ base: 12, lg: 7.5 }}>
        {shown ? (
          <SubmittedEvidence submission={shown} />
        ) : (
          <Notice tone="info">The supplier has not submitted anything yet.</Notice>
        )}
      </Grid.Col>
      <Grid.Col span={{ base: 12, lg: 4.5 }}>
        <Stack gap="lg">
          {me && shown && newest && <BaselineDecisionForm id={id} submission={shown} newest={newest} me={me} />}
          <Panel title="Conversation">
            <ReviewedBaselineConversation id={id} grading={newest?.grading} isInReview={isInReview} />
          </Panel>
          {newest && (
            <Panel title="Submissions">
              {submissions.map((submission) => (
                <SubmissionEntry
                  key={submission.id}
                  submission={submission}
                  asReviewer
                  isOpen={isInReview && submission === newest}
                >
                  {submission !== shown && (
                    <Text size="sm">
                      <TextLink search={{ submission: String(submission.number) }}>
                        Show submission {submission.number}
                      </TextLink>
                    </Text>
                  )}
                </SubmissionEntry>
              ))}
            </Panel>
          )}
        </Stack>
      </Grid.Col>
    </Grid>
  );
}

export function BaselineReviewPage(): ReactNode {
  const { id } = useParams({ strict: false });
  // An answer from an earlier visit would open the review on an old submission.
  const query = useApi(baselineReviewRoutes.one, { params: { id } }, { gcTime: 0 });
  const { data } = query;
  const certificateId = data?.certificateId;
  const certificateActions = certificateId && (
    <>
      <ButtonLink variant="default" to={`/certificates/${certificateId}`}>
        Open the certificate
      </ButtonLink>
      <DialogButton label="Revoke" title="Revoke the certificate?">
        {(close) => <RevokeForm id={id} certificateId={certificateId} onDone={close} />}
      </DialogButton>
    </>
  );
  return (
    <Page
      above={<QueueLink to="/console/baselines">Back to baselines</QueueLink>}
      title={data ? `${data.productName} ${data.productVersion}` : 'Baseline'}
      lead={
        data && (
          <Group gap="xs">
            <CertificationBadge {...data} />
            <WaitingBadge {...data} />
            <Text>
              <TextLink to={`/console/suppliers/${data.supplierId}`}>{data.companyName}</TextLink>, for{' '}
              {data.countryName}
            </Text>
          </Group>
        )
      }
      actions={
        <>
          <ButtonLink variant="default" to={`/console/baselines/${id}/product`}>
            All versions of this product
          </ButtonLink>
          {certificateActions}
        </>
      }
    >
      {data && <Assignee kind="baseline" item={data} />}
      <Loaded query={query}>{(baseline) => <Review key={baseline.id} baseline={baseline} />}</Loaded>
    </Page>
  );
}
