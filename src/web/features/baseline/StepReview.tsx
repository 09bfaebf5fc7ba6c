import { Group, Title } from '@mantine/core';
import { useParams } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { baselineReviewRoutes } from '../../../contract/baseline-review.ts';
import type { Place } from '../../../domain/checks/waivers.ts';
import { useApi } from '../../api/queries.ts';
import { ReviewedBaselineConversation } from '../conversation/conversations.tsx';
import type { Submission } from './statuses.tsx';
import { WaiveButton, WaiverList } from './Waivers.tsx';

/** What a reviewer can do about one step: ask, comment, make a note, or waive it. */
export function StepReview({ submission, place }: { submission: Submission; place: Place }): ReactNode {
  const { id } = useParams({ strict: false });
  const baseline = useApi(baselineReviewRoutes.one, { params: { id } }, { gcTime: 0 }).data;
  const isInReview = baseline?.status === 'CERTIFICATION_REQUESTED';
  const isOpen = isInReview && baseline.submissions[0]?.id === submission.id;
  return (
    <>
      <Group justify="space-between" className="ruled">
        <Title order={3}>About this step</Title>
        {isOpen && <WaiveButton submission={submission} place={place} />}
      </Group>
      <WaiverList submission={submission} place={place} mayWithdraw={isOpen} />
      <ReviewedBaselineConversation id={id} place={place} isInReview={isInReview} />
    </>
  );
}
