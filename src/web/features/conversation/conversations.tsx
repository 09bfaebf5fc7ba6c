// The conversation about a baseline or a registration, for each side.
import type { ReactNode } from 'react';
import { commentReviewRoutes, commentRoutes } from '../../../contract/comments.ts';
import type { CountryStatus } from '../../../contract/vocabulary.ts';
import type { RunGrading } from '../../../domain/checks/all-checks.ts';
import { type Place, placesOf } from '../../../domain/checks/waivers.ts';
import { api } from '../../api/client.ts';
import { useApi } from '../../api/queries.ts';
import { useMay } from '../../api/use-profile.ts';
import { Loaded } from '../../ui/Loaded.tsx';
import type { CommentKind } from './CommentForm.tsx';
import { Conversation } from './Conversation.tsx';

interface BaselineProps {
  id: string;
  /** The run whose steps the writer can choose from. */
  grading?: RunGrading | undefined;
  place?: Place;
}

const kindsFor = (isInReview: boolean): CommentKind[] =>
  isInReview ? ['question', 'comment', 'note'] : ['comment', 'note'];

export function OwnBaselineConversation({ id, grading, place }: BaselineProps): ReactNode {
  const params = { id };
  const mayWrite = useMay(commentRoutes.onBaseline);
  return (
    <Loaded query={useApi(commentRoutes.ofBaseline, { params })}>
      {(comments) => (
        <Conversation
          {...{ comments, mayWrite, place }}
          places={grading && placesOf(grading)}
          send={(body) => api(commentRoutes.onBaseline, { params, body })}
        />
      )}
    </Loaded>
  );
}

export function ReviewedBaselineConversation({
  id,
  grading,
  place,
  isInReview,
}: BaselineProps & { isInReview: boolean }): ReactNode {
  const params = { id };
  return (
    <Loaded query={useApi(commentReviewRoutes.ofBaseline, { params })}>
      {(comments) => (
        <Conversation
          {...{ comments, place }}
          kinds={kindsFor(isInReview)}
          places={grading && placesOf(grading)}
          send={(body) => api(commentReviewRoutes.onBaseline, { params, body })}
        />
      )}
    </Loaded>
  );
}

export function OwnRegistrationConversation({ country }: { country: string }): ReactNode {
  const params = { country };
  const mayWrite = useMay(commentRoutes.onRegistration);
  return (
    <Loaded query={useApi(commentRoutes.ofRegistration, { params })}>
      {(comments) => (
        <Conversation
          {...{ comments, mayWrite }}
          send={(body) => api(commentRoutes.onRegistration, { params, body })}
        />
      )}
    </Loaded>
  );
}

export function ReviewedRegistrationConversation({ id, status }: { id: string; status: CountryStatus }): ReactNode {
  const params = { id };
  return (
    <Loaded query={useApi(commentReviewRoutes.ofRegistration, { params })}>
      {(comments) => (
        <Conversation
          comments={comments}
          kinds={status === 'PENDING_EMAIL_CONFIRMATION' ? ['note'] : kindsFor(status === 'PENDING_APPROVAL')}
          send={(body) => api(commentReviewRoutes.onRegistration, { params, body })}
        />
      )}
    </Loaded>
  );
}
